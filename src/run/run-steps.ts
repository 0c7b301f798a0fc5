// Each step of a run is written to the vault first, and then copied to runs/ and committed.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../base/collections.js";
import { sha256 } from "../base/digest.js";
import { Refusal } from "../base/errors.js";
import { readIfPresent } from "../base/folder.js";
import { VERSION } from "../base/version.js";
import { appendLog } from "../study/log.js";
import { formatStored } from "../study/stored.js";
import {
  checkRun,
  endRun,
  isFinished,
  type RunFolder,
  type RunParticulars,
  runPath,
  START_FILE,
} from "./evidence/run-folder.js";
import type { LedgerPlace } from "./ledger/ledger.js";
import { commitEvidence, type OpenStudy } from "./open-study.js";
import { keepLog } from "./vault/kept-log.js";
import { addKeptRun, haveSame } from "./vault/kept-runs.js";
import { copyToTree } from "./vault/restore-runs.js";

/**
 * A run's number is its place among the runs that the records have declared. So two clones that make different runs
 * give them different numbers, and can merge. A run that no record declares, or whose number is taken, gets the next.
 */
function newRunId({ history, runs, committedIds }: OpenStudy, name: string): string {
  const declared = unique(history.flatMap(({ plan }) => Object.keys(plan.runs)));
  const taken = [...committedIds, ...[...runs.values()].map(({ id }) => id)].map((id) => Number.parseInt(id, 10));
  const place = declared.indexOf(name) + 1;
  const number = place > 0 && !taken.includes(place) ? place : Math.max(declared.length, ...taken) + 1;
  return `${String(number).padStart(4, "0")}-${name}`;
}

/** Makes a run's folder in the vault, whole or not at all. */
export function beginRun(
  study: OpenStudy,
  name: string,
  particulars: RunParticulars,
  files: Record<string, string>,
): RunFolder {
  const start = {
    format: 1,
    date: new Date().toISOString(),
    memfloor: VERSION,
    name,
    registration: study.record.digest,
  };
  const run = addKeptRun(study.vault, newRunId(study, name), {
    ...files,
    [START_FILE]: formatStored({ ...start, ...particulars }),
  });
  study.runs.set(name, run);
  return run;
}

/** For `withLedger`: each line also goes to runs/ as it is written, and says which record was in force. */
export function ledgerOf({ root, record }: OpenStudy, run: RunFolder): LedgerPlace {
  return { folder: run.path, mirror: join(root, runPath(run.id)), registration: record.digest };
}

/** Brings runs/ up to date and commits it, with `logged` as a new entry of the log. */
export async function commitRun(
  study: OpenStudy,
  run: RunFolder,
  verb: "Begin" | "Pause" | "Finish",
  logged?: { summary: string; details: object },
): Promise<void> {
  const { root, vault, record } = study;
  const folder = join(root, runPath(run.id));
  const holdsAnotherRun = existsSync(join(folder, START_FILE)) && !haveSame(START_FILE, run.path, folder);
  if (holdsAnotherRun || sha256(readIfPresent(join(root, record.path)) ?? "") !== record.digest) {
    throw new Refusal(
      `Git has moved this folder to another commit while run ${run.id} was going. Its replies are safe. ` +
        "Go back, or stay here, and run again: memfloor run",
    );
  }
  copyToTree(root, run);
  if (isFinished(run)) checkRun({ ...run, path: folder });
  if (logged) appendLog(root, "run", logged.summary, { run: run.id, registration: record.digest, ...logged.details });
  keepLog(root, vault);
  await commitEvidence(study, [runPath(run.id)], `${verb} run ${run.id}`);
}

export async function finishRun(study: OpenStudy, run: RunFolder): Promise<Required<RunFolder>> {
  const finished = endRun(run, study.record.digest);
  study.runs.set(run.start.name, finished);
  const { calls, spentUsd, possiblyBilled } = finished.end;
  const logged = { summary: `Run ${run.id} finished.`, details: { calls, spentUsd, possiblyBilled } };
  await commitRun(study, finished, "Finish", logged);
  return finished;
}
