import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeWholeFolder } from "../../base/atomic-write.js";
import { namesIn } from "../../base/folder.js";
import { type Change, isBlobOf } from "../../registration/git.js";
import type { Registration } from "../../registration/record.js";
import {
  END_FILE,
  evidenceNames,
  listRuns,
  type RunFolder,
  runIds,
  runPath,
  START_FILE,
  tallyRun,
} from "../evidence/run-folder.js";
import { copyMissing, covers, haveSame, keepRun, keptRuns } from "./kept-runs.js";

/**
 * Makes runs/ hold every run that was begun under one of this branch's records, and no other, whatever git has done to
 * it. Returns the vault's folder of each, by name. `committed` is the history of runs/ behind HEAD.
 */
export function restoreRuns(
  root: string,
  vault: string,
  history: readonly Registration[],
  committed: readonly Change[],
): Map<string, RunFolder> {
  const isOurs = (digest: string): boolean => history.some((record) => record.digest === digest);
  const runs = new Map<string, RunFolder>();
  const use = (kept: RunFolder): void => {
    // A run that finished under an amendment which this branch lacks finishes again here, with no new call.
    const run = kept.end && !isOurs(kept.end.registration) ? { ...kept, end: undefined } : kept;
    if (run !== kept) rmSync(join(root, runPath(run.id), END_FILE), { force: true });
    copyToTree(root, run);
    runs.set(run.start.name, run);
  };

  for (const id of runIds(root)) {
    const folder = join(root, runPath(id));
    removeLeftovers(vault, folder, id);
    const kept = keepRun(vault, folder, id);
    if (kept && isOurs(kept.start.registration)) use(kept);
    else if (kept) rmSync(folder, { recursive: true });
  }
  // A folder that could not be kept is damaged. It stays as it is, and whatever reads it says so.
  for (const run of listRuns(root)) if (!runs.has(run.start.name)) runs.set(run.start.name, run);

  const wasCommitted = ({ path }: RunFolder): boolean =>
    committed.some(
      (change) => change.path.endsWith(START_FILE) && isBlobOf(change.blob, readFileSync(join(path, START_FILE))),
    );
  const lost = keptRuns(vault)
    .filter(({ start }) => isOurs(start.registration) && !runs.has(start.name))
    .map((run) => ({ run, isPreferred: wasCommitted(run), calls: tallyRun(run).calls }))
    .sort((a, b) => Number(b.isPreferred) - Number(a.isPreferred) || b.calls - a.calls);
  for (const { run } of lost) if (!runs.has(run.start.name)) use(run);
  return runs;
}

export function copyToTree(root: string, run: RunFolder): void {
  const folder = join(root, runPath(run.id));
  if (!existsSync(folder)) {
    const files = evidenceNames(run.path).map((name) => [name, readFileSync(join(run.path, name))]);
    writeWholeFolder(folder, Object.fromEntries(files));
  }
  copyMissing(run.path, folder);
  if (run.end) copyMissing(run.path, folder, [END_FILE]);
}

/**
 * A checkout or a reset leaves untracked files behind, such as a ledger whose run.json has gone or is now another
 * run's. They are removed if the vault holds them as part of their own run.
 */
function removeLeftovers(vault: string, folder: string, id: string): void {
  const versions = keptRuns(vault).filter((run) => run.id === id);
  if (versions.every(({ path }) => haveSame(START_FILE, path, folder))) return;
  for (const name of namesIn(folder).filter((name) => /\.jsonl?$/.test(name))) {
    if (!/^ledger-|^done/.test(name) && existsSync(join(folder, START_FILE))) continue;
    const holders = versions.filter(({ path }) => covers(path, folder, name));
    if (holders.length > 0 && !holders.some(({ path }) => haveSame(START_FILE, path, folder)))
      rmSync(join(folder, name));
  }
}
