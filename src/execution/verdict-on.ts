/** The one definition of "passes", for studies and for `reexec`. docs/correctness.md states it. */
import type { Answer, CodeAnswer, NoAnswer } from "../answer/answer.js";
import { InputError } from "../base/errors.js";
import { changeVariables, makeReference } from "../c/linkage.js";
import { mayDependOnWrapping } from "../c/overflow.js";
import { isBareHead, kindsOf, prototypeOf } from "../c/prototype.js";
import { codeTokens, type Token } from "../c/tokens.js";
import { typedefExpander } from "../c/typedefs.js";
import type { View } from "../corpus/item.js";
import { compilableCode, DIALECTS, type Dialect, recogniseDialect } from "../decompilers/dialect.js";
import { DEFAULT_LIMITS } from "../sandbox/sandbox.js";
import type { Engine } from "./engine.js";
import { FILLING_FLAGS } from "./gcc/program.js";
import { trialWithFills, type UnitWithCaller, withoutLeftovers } from "./leftovers.js";
import { programOf, type Task } from "./task.js";
import type { Trial } from "./trial.js";
import { isDecompilerText, tryCpp } from "./try-cpp.js";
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
  const dialect = dialectOf(answer, view);
  const { toC } = dialect;
  const referToShared = (text: string): string => changeVariables(text, shared, makeReference);
  const unitAfter = (given: string): UnitWithCaller & { headers: string } => {
    const made = view?.image
      ? compilableCode(code, target, view, true)
      : { code: toC(code, given), entry: target.name };
    const unit = withoutLeftovers({ ...made, code: referToShared(made.code) }, target.name, reference?.kinds, given);
    return { ...unit, headers: referToShared(given) };
  };
  let unit = unitAfter(task.headers);
  const attempt = (prototype: string | undefined, wraps: boolean, cpuMs = task.cpuMs): Promise<Trial> => {
    const text = wraps || !prototype ? unit.code + unit.caller : unit.code;
    const program = programOf(task, text, prototype ? target.name : unit.entry, prototype);
    const flags = wraps ? [...CANDIDATE_FLAGS, ...FILLING_FLAGS] : FILLING_FLAGS;
    return trialWithFills(engine, { ...program, headers: unit.headers, flags, cpuMs });
  };

  const head = headOfAnswer(answer);
  // Anything more than a prototype could change the test.
  const own = isBareHead(head, target.name) ? toC(prototypeOf(head, target.name, task.name), task.headers) : undefined;
  // A decompiler's text always wraps. Ordinary C is first compiled as its source was, a build that upstream's rules share.
  const isDecompiled = isDecompilerText(code, task.headers, dialect);
  let first = await attempt(own, isDecompiled);
  if (first.failedStep === "code" && task.headers !== "" && mayClash(first)) {
    unit = unitAfter("");
    const alone = await attempt(own, isDecompiled);
    if (alone.failedStep !== "code") first = alone;
  }
  if (first.verdict.passed || first.failedStep === "code" || first.failedStep === "link") return first;

  const needsWrapping = !isDecompiled && mayDependOnWrapping(unit.code, unit.headers);
  // Wrapping seldom ends a loop, and a second timeout would double the wait.
  const timedOut = first.verdict.outcome === "timeout";
  const retryMs = timedOut ? Math.ceil((task.cpuMs ?? DEFAULT_LIMITS.program.cpuMs) / 10) : task.cpuMs;
  const isSameCall = !reference || own === undefined || (own === reference.prototype && unit.entry === target.name);
  const [wrapped, asBinary] = await Promise.all([
    needsWrapping ? attempt(own, true, retryMs) : first,
    isSameCall ? undefined : attempt(undefined, isDecompiled || needsWrapping),
  ]);
  if (wrapped.verdict.passed) return wrapped;
  return asBinary && (asBinary.verdict.passed || first.failedStep === "test") ? asBinary : first;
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
