/** The only other policy besides execution/verdict-on.ts: the rules of LLM4Decompile's own scripts. */
import { prototypeOf } from "../c/prototype.js";
import type { Engine } from "../execution/engine.js";
import { FILLING_FLAGS, joinedProgram } from "../execution/gcc/program.js";
import { programOf } from "../execution/task.js";
import { type Trial, trialOfFailedBuild } from "../execution/trial.js";
import { CPP_FLAGS } from "../execution/try-cpp.js";
import { type Verdict, verdictOf } from "../execution/verdict.js";
import type { RowTask } from "./row-task.js";

/** Builds and runs code as it stands, as if in one file with the test. */
export async function joinedTrial(engine: Engine, task: RowTask, code: string): Promise<Trial> {
  const { format, language, headers, name, upstream } = task;
  // These flags do nothing in a run without a fill. With them, the default rules can use the same build.
  const flags = FILLING_FLAGS;
  // Where it makes no difference, the two are compiled apart, so that all the rows of a task share one compiled test.
  const mayDivide = language === "c" && task.matchesUpstream;
  const head = mayDivide && engine.fastPath?.headIfSeparable({ headers, code, test: upstream.test, name });
  if (head) return engine.trial({ ...programOf(task, code, name, prototypeOf(head, name)), flags });

  const program = { ...joinedProgram(task, code, upstream.test), flags };
  if (format === "decompile-eval") {
    const alone = await engine.build({ language, headers, code, flags });
    if (alone.failedStep === "code") return trialOfFailedBuild(alone);
    const trial = await engine.trial(program);
    return trial.failedStep === "code" ? { ...trial, failedStep: "test" } : trial;
  }
  // The default rules build the same C++ with CPP_FLAGS. With no fill, those change only a function that lacks its return.
  const shared = language === "cpp" ? await engine.trial({ ...program, flags: CPP_FLAGS }) : undefined;
  return shared && shared.verdict.detail !== "SIGILL" ? shared : engine.trial(program);
}

/** The reply is compiled as it stands, in one file with the test, and exit status 0 is a pass. */
export async function upstreamVerdict(engine: Engine, task: RowTask, code: string): Promise<Verdict> {
  const { verdict, failedStep, exitedZero, printedUtf8 } = await joinedTrial(engine, task, code);
  if (task.format === "decompile-bench") return exitedZero ? verdictOf("passed") : verdict;
  // decompile-eval's scripts keep the compile flag that `gcc -S` set, whatever becomes of the full build.
  if (!exitedZero) return { ...verdict, compiled: failedStep !== "code" };
  // They also decode what the program prints, and count an exception as a failure.
  return printedUtf8 ? verdictOf("passed") : verdictOf("wrong-answer", "printed bytes that are not UTF-8");
}
