import { join } from "node:path";
import { Refusal } from "../base/errors.js";
import { withLock } from "../base/lock.js";
import type { Progress } from "../base/progress.js";
import { didYouMean } from "../base/suggest.js";
import type { Plan, RunSpec } from "../plan/schema.js";
import { passGate } from "../registration/gate.js";
import { assertCanCommit, changesTo, commitPaths } from "../registration/git.js";
import { currentRegistration } from "../registration/history.js";
import type { Registration } from "../registration/record.js";
import { type TierReader, tierReader } from "../registration/registered-files.js";
import { appendLog } from "../study/log.js";
import { PATHS } from "../study/paths.js";
import type { RefineRun } from "./evidence/evidence.js";
import { loadRun } from "./evidence/load-evidence.js";
import { checkRun, END_FILE, endRun, isFinished, listRuns, type RunFolder, runPath } from "./evidence/run-folder.js";

/** A study whose working copy matches its registration, and which no other process is writing to. */
export interface OpenStudy {
  root: string;
  history: Registration[];
  record: Registration;
  readTier: TierReader;
  progress: Progress;
}

/** Does `work` as the study's one writer. */
export function withStudyLock<T>(root: string, work: () => Promise<T>): Promise<T> {
  return withLock(join(root, PATHS.private, "lock"), work);
}

export function withOpenStudy<T>(root: string, progress: Progress, work: (study: OpenStudy) => Promise<T>): Promise<T> {
  return withStudyLock(root, async () => {
    const history = await passGate(root);
    const [, committed] = await Promise.all([
      assertCanCommit(root),
      changesTo(root, [`:(glob)${runPath("*")}/${END_FILE}`]),
    ]);
    // A process may have died between finishing a run and committing it.
    for (const run of listRuns(root).filter(isFinished)) {
      if (committed.some(({ path }) => path === `${runPath(run.id)}/${END_FILE}`)) continue;
      checkRun(run);
      await commitRun(root, run, "Finish");
    }
    return work({ root, history, record: currentRegistration(history), readTier: tierReader(root), progress });
  });
}

export function commitRun(root: string, run: RunFolder, verb: "Begin" | "Pause" | "Finish"): Promise<void> {
  return commitPaths(root, [runPath(run.id), PATHS.log], `${verb} run ${run.id}\n`);
}

export async function finishRun({ root, record }: OpenStudy, run: RunFolder): Promise<Required<RunFolder>> {
  const finished = endRun(run, record.digest);
  const { calls, spentUsd, possiblyBilled } = finished.end;
  const details = { run: run.id, registration: record.digest, calls, spentUsd, possiblyBilled };
  appendLog(root, "run", `Run ${run.id} finished.`, details);
  await commitRun(root, run, "Finish");
  return finished;
}

export function declaredRun({ runs }: Plan, name: string): RunSpec {
  const spec = Object.hasOwn(runs, name) ? runs[name] : undefined;
  if (!spec) {
    throw new Refusal(
      `${PATHS.plan} declares no run "${name}". ${didYouMean(name, Object.keys(runs))} ` +
        'To add one, edit the plan, then run: memfloor amend --reason "<why>"',
    );
  }
  return spec;
}

export function findRun(root: string, name: string): RunFolder | undefined {
  return listRuns(root).find(({ start }) => start.name === name);
}

/** The finished refine run that another run builds on. */
export async function requireRefineRun({ root, history, readTier }: OpenStudy, name: string): Promise<RefineRun> {
  const folder = findRun(root, name);
  const run = folder && isFinished(folder) ? await loadRun(folder, history, readTier) : undefined;
  if (run?.kind !== "refine") throw new Refusal(`Run ${name} must finish first: memfloor run ${name}`);
  return run;
}
