import { type Progress, silent } from "../base/progress.js";
import { makeCalls } from "./call-run.js";
import { declaredRun, findRun, finishRun, type OpenStudy, withOpenStudy } from "./open-study.js";
import { isFinished, type RunFolder, type Tally, tallyRun } from "./run-folder.js";

export interface RunOptions {
  /** One run of the plan. Without it, every run in order. */
  name?: string;
  progress?: Progress;
  /** Stops as soon as the calls in flight have come back. */
  signal?: AbortSignal;
  /** False compiles and runs model-written C with the user's own rights. The run records it. */
  sandbox?: boolean;
  /** The vendor's id of a batch whose submission was never answered, or `none` if the vendor has no such batch. */
  batchId?: string;
}

export interface RunResult extends Tally {
  id: string;
  /** True if the run was finished before this call, which then left it alone. */
  alreadyFinished: boolean;
}

/** Executes or resumes the plan's runs, behind the gate. */
export function runStudy(root: string, options: RunOptions = {}): Promise<RunResult[]> {
  return withOpenStudy(root, options.progress ?? silent, async (study) => {
    const results: RunResult[] = [];
    for (const name of options.name === undefined ? Object.keys(study.record.plan.runs) : [options.name]) {
      declaredRun(study.record.plan, name);
      const begun = findRun(root, name);
      const alreadyFinished = begun !== undefined && isFinished(begun);
      const run = alreadyFinished ? begun : await finishRun(study, await gather(study, name, begun, options));
      results.push({ id: run.id, alreadyFinished, ...tallyRun(run) });
    }
    return results;
  });
}

async function gather(
  study: OpenStudy,
  name: string,
  begun: RunFolder | undefined,
  options: RunOptions,
): Promise<RunFolder> {
  const spec = declaredRun(study.record.plan, name);
  if (spec.kind !== "execute") return makeCalls(study, name, spec, options);
  // An execute run's folder is made whole, with its results.
  return begun ?? (await import("./execute-run.js")).executeCandidates(study, name, spec, options.sandbox ?? true);
}
