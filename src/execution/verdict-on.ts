/** The one definition of "passes", for studies and for `reexec`. docs/correctness.md states it. */
import type { Answer, CodeAnswer, NoAnswer } from "../answer/answer.js";
import { InputError } from "../base/errors.js";
import { changeVariables, makeReference } from "../c/linkage.js";
import { isBareHead, kindsOf, prototypeOf } from "../c/prototype.js";
import { codeTokens, type Token } from "../c/tokens.js";
import { typedefExpander } from "../c/typedefs.js";
import type { View } from "../corpus/item.js";
import {
  type CompilableCode,
  compilableCode,
  DIALECTS,
  type Dialect,
  recogniseDialect,
} from "../decompilers/dialect.js";
import type { Engine, Trial } from "./engine.js";
import { FILLING_FLAGS } from "./gcc/program.js";
import { FILLS, withoutLeftovers } from "./leftovers.js";
import { programOf, type Task } from "./task.js";
import { tryCpp } from "./try-cpp.js";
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

function headOfAnswer({ code, target }: CodeAnswer): Token[] {
  return codeTokens(typedefExpander(code.slice(0, target.start))(code.slice(target.start, target.body.start)));
}

/** Such a function could pass a test of its result only on what happens to be left in a register. */
export function isWronglyVoid({ reference }: Task, answer: CodeAnswer): boolean {
  if (!reference || reference.kinds.result === "void") return false;
  return kindsOf(headOfAnswer(answer), answer.target.name).result === "void";
}

const dialectOf = ({ code }: CodeAnswer, view?: View): Dialect => DIALECTS[recogniseDialect(code, view?.dialect)];

/** Whether an error may come from the code's defining something that the task's headers define too, such as `bool`. */
const mayClash = ({ verdict }: Trial): boolean =>
  !/undeclared|^unknown type name|^request for member|^invalid|at end of input/.test(verdict.detail ?? "");

/**
 * The test first calls the function as C would, through the function's own prototype, which converts the arguments and
 * the result. If that fails, it calls as the original binary's caller did, through the reference's prototype. A
 * decompiler cannot know the order of integer and floating-point parameters, nor how much of the result's register counts.
 */
async function tryC(engine: Engine, task: Task, answer: CodeAnswer, view?: View): Promise<Trial> {
  const { code, target } = answer;
  const { reference, shared } = task;
  const { toC } = dialectOf(answer, view);
  const referToShared = (text: string): string => changeVariables(text, shared, makeReference);
  const unitAfter = (given: string): CompilableCode & { headers: string } => {
    const made = view?.image
      ? compilableCode(code, target, view, true)
      : { code: toC(code, given), entry: target.name };
    const unit = withoutLeftovers({ ...made, code: referToShared(made.code) }, target.name, reference?.kinds);
    return { ...unit, headers: referToShared(given) };
  };
  const attempt = (unit: ReturnType<typeof unitAfter>, prototype?: string): Promise<Trial> => {
    const program = programOf(task, unit.code, prototype ? target.name : unit.entry, prototype);
    return engine.trial({
      ...program,
      headers: unit.headers,
      flags: [...CANDIDATE_FLAGS, ...FILLING_FLAGS],
      fills: FILLS,
    });
  };

  const head = headOfAnswer(answer);
  // Anything more than a prototype could change the test.
  const own = isBareHead(head, target.name) ? toC(prototypeOf(head, target.name, task.name), task.headers) : undefined;
  let unit = unitAfter(task.headers);
  let first = await attempt(unit, own);
  if (first.failedStep === "code" && task.headers !== "" && mayClash(first)) {
    unit = unitAfter("");
    const alone = await attempt(unit, own);
    if (alone.failedStep !== "code") first = alone;
  }
  const isSameCall = own === undefined || (own === reference?.prototype && unit.entry === target.name);
  if (first.verdict.passed || first.failedStep === "code" || first.failedStep === "link" || isSameCall || !reference)
    return first;
  const asBinary = await attempt(unit);
  return asBinary.verdict.passed || first.failedStep === "test" ? asBinary : first;
}

/**
 * Runs an answer's function, whatever its name, under a test that it can neither switch off nor cut short. `view` is
 * the decompiled text that the answer rewrites, where a study knows it. It may bring data and callees from the binary.
 */
export async function verdictOn(engine: Engine, task: Task, answer: Answer, view?: View): Promise<Verdict> {
  if (answer.kind === "none") return verdictOf("no-code", NO_CODE[answer.why]);
  try {
    const { verdict } = await (task.language === "c"
      ? tryC(engine, task, answer, view)
      : tryCpp(engine, task, answer, dialectOf(answer)));
    return verdict.passed && isWronglyVoid(task, answer) ? verdictOf("wrong-answer", NO_RESULT) : verdict;
  } catch (error) {
    // The target was within the limits of the C reader, but a helper beside it is not.
    if (error instanceof InputError) return verdictOf("no-code", NO_CODE["too-large"]);
    throw error;
  }
}
