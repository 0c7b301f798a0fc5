/**
 * A record lists the runs that had results when it was made, as far as its own clone knew. After a merge, it may turn
 * out that another clone had results already. This file finds those, so that standing counts them too.
 */

import { join } from "node:path";
import * as z from "zod";
import { writeWhole } from "../../base/atomic-write.js";
import { unique } from "../../base/collections.js";
import { sha256, shortDigest } from "../../base/digest.js";
import { namesIn } from "../../base/folder.js";
import { readHistory } from "../../registration/history.js";
import type { Registration } from "../../registration/record.js";
import { PATHS } from "../../study/paths.js";
import { formatStored, readStored } from "../../study/stored.js";
import { firstResultUnder, listRuns, type RunFolder } from "./run-folder.js";

const noteSchema = z.object({ format: z.literal(1), run: z.string(), before: z.array(z.string()) });

/** Says that a run which is not in runs/ had results, and which records were not in force for them. */
export type ResultsElsewhere = z.infer<typeof noteSchema>;

export function noteResultsElsewhere(root: string, note: ResultsElsewhere): void {
  const content = formatStored(note);
  writeWhole(join(root, PATHS.elsewhere, `${shortDigest(sha256(content))}.json`), content);
}

/**
 * The records, each with every run that may have had results before it. Only the order of records proves anything, so
 * a run's results come before each record that was not yet in force when its first one arrived.
 */
export function readHistoryWithResults(root: string, runs: readonly RunFolder[] = listRuns(root)): Registration[] {
  const history = readHistory(root);
  const digests = history.map(({ digest }) => digest);
  const inTree = runs.flatMap((run) => {
    const first = history.length > 1 ? firstResultUnder(run) : undefined;
    const known = first !== undefined && [first, run.start.registration].find((digest) => digests.includes(digest));
    return known ? [{ run: run.id, before: digests.slice(digests.indexOf(known) + 1) }] : [];
  });
  const noted = namesIn(join(root, PATHS.elsewhere)).map((name) =>
    readStored(noteSchema, join(root, PATHS.elsewhere, name)),
  );
  return history.map((record) => {
    const earlier = [...inTree, ...noted].filter(({ before }) => before.includes(record.digest));
    return { ...record, runs: unique([...record.runs, ...earlier.map(({ run }) => run)]) };
  });
}
