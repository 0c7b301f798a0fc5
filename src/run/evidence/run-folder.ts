import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { ManipulationCheck } from "../../ablation/check.js";
import { writeWhole } from "../../base/atomic-write.js";
import { sha256 } from "../../base/digest.js";
import { Refusal } from "../../base/errors.js";
import { namesIn } from "../../base/folder.js";
import { type Digests, differences, listDifferences } from "../../registration/manifest.js";
import { PATHS } from "../../study/paths.js";
import { formatStored, readStored } from "../../study/stored.js";
import { type LedgerState, readLedger } from "../ledger/state.js";

export const START_FILE = "run.json";
export const END_FILE = "done.json";

const particulars = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("refine"), manipulation: z.record(z.string(), z.array(z.custom<ManipulationCheck>())) }),
  z.object({ kind: z.literal("judge") }),
  z.object({ kind: z.literal("execute"), sandboxed: z.boolean(), compiler: z.string() }),
  z.object({ kind: z.literal("ratings"), of: z.string(), rater: z.string() }),
]);

/** What a run records about itself that depends on its kind. */
export type RunParticulars = z.infer<typeof particulars>;

const startSchema = z
  .object({ format: z.literal(1), name: z.string(), registration: z.string(), date: z.string(), memfloor: z.string() })
  .and(particulars);

const endSchema = z.object({
  format: z.literal(1),
  /** The record in force at the end. It differs from the one at the start if the plan was amended in mid-run. */
  registration: z.string(),
  /** The record in force when the first result arrived. Absent from the runs of 0.1.0. */
  firstResultUnder: z.string().optional(),
  date: z.string(),
  calls: z.int(),
  spentUsd: z.number(),
  possiblyBilled: z.array(z.object({ call: z.string(), usd: z.number() })),
  facts: z.record(z.string(), z.record(z.string(), z.string())),
  files: z.record(z.string(), z.string()),
});

export interface RunFolder {
  /** Such as `0001-floor`. */
  id: string;
  path: string;
  start: z.infer<typeof startSchema>;
  /** Present once the run is finished. */
  end?: z.infer<typeof endSchema>;
}

export const runPath = (id: string): string => `${PATHS.runs}/${id}`;

export function runIds(root: string): string[] {
  // After a switch to a branch without some run, its folder may remain with only hidden files in it.
  return namesIn(join(root, PATHS.runs)).filter(
    (id) => /^\d{4,}-/.test(id) && namesIn(join(root, runPath(id))).length > 0,
  );
}

export function readRun(path: string, id: string): RunFolder {
  if (!existsSync(join(path, START_FILE))) {
    throw new Refusal(`${runPath(id)}/${START_FILE} is missing. Put it back with: memfloor run`);
  }
  const start = readStored(startSchema, join(path, START_FILE));
  return existsSync(join(path, END_FILE))
    ? { id, path, start, end: readStored(endSchema, join(path, END_FILE)) }
    : { id, path, start };
}

/** Every run in runs/, in the order of their numbers. */
export function listRuns(root: string): RunFolder[] {
  const runs = runIds(root).map((id) => readRun(join(root, runPath(id)), id));
  const duplicate = runs.find(({ start }, index) => runs.findIndex((run) => run.start.name === start.name) < index);
  if (duplicate)
    throw new Refusal(
      `${runPath(duplicate.id)} is a second folder for the run ${duplicate.start.name}, which has one already.`,
    );
  return runs;
}

/** The names of a run's files, but for the one that marks it finished. */
export const evidenceNames = (folder: string): string[] =>
  namesIn(folder).filter((name) => name !== END_FILE && /\.jsonl?$/.test(name));

function evidenceDigests({ path }: RunFolder): Digests {
  return Object.fromEntries(evidenceNames(path).map((name) => [name, sha256(readFileSync(join(path, name)))]));
}

/** A ledger of 0.1.0 does not name its record, and then `otherwise` stands for it. */
function firstRecordIn({ replies, batches }: LedgerState, otherwise: string | undefined): string | undefined {
  const [reply] = replies.values();
  const first = reply ?? [...batches.values()][0];
  return first && (first.registration ?? otherwise);
}

/** The digest of the record that was in force when a run's first result arrived, if it has one and that is known. */
export function firstResultUnder({ path, end }: RunFolder): string | undefined {
  return end ? (end.firstResultUnder ?? end.registration) : firstRecordIn(readLedger(path), undefined);
}

export function endRun(run: RunFolder, registration: string): Required<RunFolder> {
  const ledger = readLedger(run.path);
  const { replies, spentUsd, possiblyBilled, facts } = ledger;
  const end = {
    format: 1 as const,
    registration,
    firstResultUnder: firstRecordIn(ledger, registration) ?? run.start.registration,
    date: new Date().toISOString(),
    calls: replies.size,
    spentUsd,
    possiblyBilled,
    facts,
    files: evidenceDigests(run),
  };
  writeWhole(join(run.path, END_FILE), formatStored(end));
  return { ...run, end };
}

/** Refuses a finished run whose files are not those that it ended with. */
export function checkRun(run: Required<RunFolder>): void {
  const edits = differences(run.end.files, evidenceDigests(run), runPath(run.id));
  if (edits.length > 0) {
    throw new Refusal(
      `Run ${run.id} was edited after it finished:\n${listDifferences(edits)}\nDelete what was edited, and put the original back with: memfloor run`,
    );
  }
}

export const isFinished = (run: RunFolder): run is Required<RunFolder> => run.end !== undefined;

export interface Tally {
  /** Calls that have a reply. */
  calls: number;
  spentUsd: number;
  possiblyBilled: { call: string; usd: number }[];
  /** Spent, possibly billed, or waiting in a vendor's batch queue. */
  committedUsd: number;
}

export function tallyRun({ path, end }: RunFolder): Tally {
  if (!end) {
    const { replies, spentUsd, possiblyBilled, committedUsd } = readLedger(path);
    return { calls: replies.size, spentUsd, possiblyBilled, committedUsd };
  }
  const { calls, spentUsd, possiblyBilled } = end;
  const committedUsd = possiblyBilled.reduce((sum, { usd }) => sum + usd, spentUsd);
  return { calls, spentUsd, possiblyBilled, committedUsd };
}

/** Whether anyone can have seen a result of this run. */
export function mayHaveResults({ path, end }: RunFolder): boolean {
  if (end) return true;
  const { replies, batches } = readLedger(path);
  return replies.size > 0 || batches.size > 0;
}
