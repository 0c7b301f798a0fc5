/** The one definition of "passes", for studies and for `reexec`. docs/correctness.md states it. */
import type { Answer, CodeAnswer, NoAnswer } from "../answer/answer.js";
import { InputError } from "../base/errors.js";
import { definitionsIn } from "../c/outline.js";
import { isBareHead, prototypeOf, resultKindOf } from "../c/prototype.js";
import { type Token, tokenize } from "../c/tokens.js";
import type { View } from "../corpus/item.js";
import {
  type CompilableCode,
  compilableCode,
  DIALECTS,
  type Dialect,
  recogniseDialect,
} from "../decompilers/dialect.js";
import type { Engine, Trial } from "./engine.js";
import { joinedProgram } from "./gcc/program.js";
import { expandedHead, programOf, type Task } from "./task.js";
import { type Verdict, verdictOf } from "./verdict.js";

/** Decompiled code means what the machine does: signed arithmetic wraps, and any pointer may point at anything. */
export const CANDIDATE_FLAGS = ["-fwrapv", "-fno-strict-aliasing"];

/** Why an answer has nothing to run, in words. */
export const NO_CODE: Record<NoAnswer["why"], string> = {
  refused: "the model refused",
  empty: "the reply is empty",
  "no-function": "the reply holds no function",
  error: "the call ended in an error",
  "cut-off": "the reply was cut off",
  "too-large": "the reply is past the limit on size or nesting",
};

export const NO_RESULT = "it is declared void, and the original returns a value";

const headOfAnswer = ({ code, target }: CodeAnswer): Token[] => expandedHead(code, target.start, target.body.start);

/** Such a function could pass a test of its result only on what happens to be left in a register. */
export function isWronglyVoid({ reference }: Task, answer: CodeAnswer): boolean {
  if (!reference || reference.result === "void") return false;
  return resultKindOf(headOfAnswer(answer), answer.target.name) === "void";
}

const dialectOf = ({ code }: CodeAnswer, view?: View): Dialect => DIALECTS[view?.dialect ?? recogniseDialect(code)];

/**
 * The test first calls the function as C would, through the function's own prototype, which converts the arguments and
 * the result. If that fails, it calls as the original binary's caller did, through the reference's prototype. A
 * decompiler cannot know the order of integer and floating-point parameters, nor how much of the result's register counts.
 */
async function tryC(engine: Engine, task: Task, answer: CodeAnswer, view?: View): Promise<Trial> {
  const { code, target } = answer;
  const { toC } = dialectOf(answer, view);
  const unitAfter = (headers: string): CompilableCode =>
    view?.image ? compilableCode(code, target, view, true) : { code: toC(code, headers), entry: target.name };
  const unit = unitAfter(task.headers);

  async function attempt(entry: string, prototype?: string): Promise<Trial> {
    const program = { ...programOf(task, unit.code, entry, prototype), flags: CANDIDATE_FLAGS };
    const trial = await engine.trial(program);
    if (task.headers === "" || trial.failedStep !== "code") return trial;
    // The code may define something that the task's headers define too, such as `bool`.
    const alone = await engine.trial({ ...program, headers: "", code: unitAfter("").code });
    return alone.failedStep === "code" ? trial : alone;
  }

  const head = headOfAnswer(answer);
  // Anything more than a prototype could change the test.
  if (!isBareHead(head, target.name)) return attempt(unit.entry);
  const asC = await attempt(target.name, toC(prototypeOf(head, target.name, task.name), task.headers));
  if (asC.verdict.passed || asC.failedStep === "code" || asC.failedStep === "link" || !task.reference) return asC;
  const asBinary = await attempt(unit.entry);
  return asBinary.verdict.passed || asC.failedStep === "test" ? asBinary : asC;
}

/** Whether C++ code can stand in one file with the test as it is, having no means to change or to end that test. */
function cannotTouchTest({ code, target }: CodeAnswer, { name, testUnit }: Task): boolean {
  const inTest = new Set(testUnit().match(/\w+/g));
  return (
    target.name === name &&
    definitionsIn(tokenize(code)).every((each) => each.name === name || !inTest.has(each.name)) &&
    !/#(?!include ?<)|\b(extern|asm|operator|_[_A-Z]\w*)\b/.test(code) &&
    !inTest.has("exit")
  );
}

/** C++ is slow to compile. So, where it can, this asks for the same program as upstream's rules, which is built once. */
async function tryCpp(engine: Engine, task: Task, answer: CodeAnswer): Promise<Trial> {
  const { code, target } = answer;
  const separate = programOf(task, code, target.name);
  const joined = cannotTouchTest(answer, task) && joinedProgram(task, code, task.testUnit());
  const trial = await engine.trial(joined || separate);
  const supported = trial.failedStep === "code" ? dialectOf(answer).toC(code, task.headers) : code;
  return supported === code ? trial : engine.trial({ ...separate, code: supported, flags: CANDIDATE_FLAGS });
}

/**
 * Runs an answer's function, whatever its name, under a test that it can neither switch off nor cut short. `view` is
 * the decompiled text that the answer rewrites, where a study knows it. It may bring data and callees from the binary.
 */
export async function verdictOn(engine: Engine, task: Task, answer: Answer, view?: View): Promise<Verdict> {
  if (answer.kind === "none") return verdictOf("no-code", NO_CODE[answer.why]);
  try {
    const { verdict } = await (task.language === "c" ? tryC : tryCpp)(engine, task, answer, view);
    return verdict.passed && isWronglyVoid(task, answer) ? verdictOf("wrong-answer", NO_RESULT) : verdict;
  } catch (error) {
    // The target was within the limits of the C reader, but a helper beside it is not.
    if (error instanceof InputError) return verdictOf("no-code", NO_CODE["too-large"]);
    throw error;
  }
}
