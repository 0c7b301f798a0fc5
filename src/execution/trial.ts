/** Runs a built test, once or under several fills. */
import { isUtf8 } from "node:buffer";
import type { Finished, Sandbox } from "../sandbox/sandbox.js";
import { succeeded, verdictOfRun } from "./gcc/diagnosis.js";
import type { Build, BuildStep, Executable, Program } from "./gcc/program.js";
import { type Verdict, verdictOf } from "./verdict.js";

const UNINITIALISED = "it passes or fails by what uninitialised memory or a register happens to hold";

/** Most tests take under a millisecond. One that needs more than this gains little from sharing a process. */
const SHARED_PROCESS_CPU_MS = 50;

/** What came of building and running one program. */
export interface Trial {
  verdict: Verdict;
  /** Where the build failed, if it did. */
  failedStep?: BuildStep;
  /** Upstream's scripts look only at `exitedZero` and `printedUtf8`. */
  exitedZero: boolean;
  printedUtf8: boolean;
}

function trialOf(finished: Finished): Trial {
  const printedUtf8 = isUtf8(finished.stdout) && isUtf8(finished.stderr);
  return { verdict: verdictOfRun(finished), exitedZero: succeeded(finished), printedUtf8 };
}

export function trialOfFailedBuild({ failedStep, error }: Extract<Build, { error: string }>): Trial {
  const verdict = verdictOf(failedStep === "link" ? "link-error" : "compile-error", error);
  return { verdict, failedStep, exitedZero: false, printedUtf8: true };
}

/**
 * Whether a run of one image under `count` fills in turn says what a process for each would. It does if all passed, or
 * if the first failed. A later failure may come from what an earlier run left on the heap.
 */
function isConclusive(finished: Finished, count: number): boolean {
  const furtherFills = finished.report.toString().split("+").length - 1;
  if (verdictOfRun(finished).passed) return furtherFills === count - 1;
  return furtherFills === 0 && !(finished.ending.kind === "timeout" && finished.ending.clock === "cpu");
}

export async function runTest(
  sandbox: Sandbox,
  executable: Executable,
  { cpuMs, fills = [] }: Program,
): Promise<Trial> {
  const { name = "program" } = executable;
  const content = "image" in executable ? { image: executable.image } : { files: { [name]: executable.program } };
  const run = (under: readonly number[], limit = cpuMs): Promise<Finished> =>
    sandbox.run({ kind: "program", argv: [`./${name}`, ...under.map(String)], ...content, limits: { cpuMs: limit } });

  if ("image" in executable && executable.isRepeatable && fills.length > 1) {
    const together = await run(fills, Math.min(SHARED_PROCESS_CPU_MS, cpuMs ?? Infinity));
    if (isConclusive(together, fills.length)) return trialOf(together);
  }
  const first = await run(fills.slice(0, 1));
  const trial = trialOf(first);
  if (!trial.verdict.passed) return trial;
  // Sound code does the same work under every fill, so a loop up to an unset count need not use up the whole limit.
  const others = await Promise.all(fills.slice(1).map((fill) => run([fill], 250 + 10 * first.cpuMs)));
  if (others.every((finished) => verdictOfRun(finished).passed)) return trial;
  return { ...trial, exitedZero: false, verdict: verdictOf("wrong-answer", UNINITIALISED) };
}
