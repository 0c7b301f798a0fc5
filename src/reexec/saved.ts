import { statSync } from "node:fs";
import * as z from "zod";
import { present } from "../base/collections.js";
import { InputError } from "../base/errors.js";
import { readTestSet, type TestRow } from "../corpus/test-set.js";
import { verdictSchema } from "../execution/verdict.js";

/** What memfloor adds to each record that it saves, under the key `memfloor`. */
const stamp = z.object({
  format: z.literal(1),
  /** A digest of the whole test set and of what made the candidates. Equal in all the shards of one evaluation. */
  origin: z.string(),
  /** The record's place in the whole test set, from 0, and that set's size. */
  row: z.int(),
  of: z.int(),
  task: z.union([z.number(), z.string()]),
  /** Missing where the replies were saved without being scored. */
  score: z
    .object({
      rules: z.enum(["default", "upstream"]),
      sandboxed: z.boolean(),
      timeout: z.number(),
      /** One for each repeat, under `rules`, and under upstream's rules. */
      verdicts: z.array(verdictSchema).min(1),
      upstream: z.array(verdictSchema).min(1),
      /** How many of the repeats stopped at the token limit. */
      truncated: z.int(),
      /** The mean over the repeats. Files of 0.1.0 lack it. */
      edit_similarity: z.number().optional(),
      stub: z.string().optional(),
      reference_failure: z.string().optional(),
    })
    .optional(),
});
export type Stamp = z.infer<typeof stamp>;
export type RowScore = NonNullable<Stamp["score"]>;

export interface SavedRow {
  row: TestRow;
  stamp: Stamp;
}

const stampOf = (row: TestRow): Stamp | undefined => stamp.safeParse(row.fields.memfloor).data;

/** A file that `saveRows` wrote. */
export function readSaved(path: string): SavedRow[] {
  return readTestSet(path).map((row) => {
    const found = stampOf(row);
    if (found) return { row: { ...row, task: found.task }, stamp: found };
    throw new InputError(`${row.place} was not written by this version of \`memfloor reexec\`.`);
  });
}

/** Refuses a path whose content would be lost: anything but an earlier output of the same evaluation. */
export function requireReplaceable(path: string, origin: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  const refuse = (what: string) => new InputError(`${path} ${what}, and is left as it is. Give another --output_path.`);
  if (!stats.isFile()) throw refuse("is not a file");
  let saved: SavedRow[];
  try {
    saved = readSaved(path);
  } catch {
    throw refuse("exists and is not memfloor's output");
  }
  if (saved.some(({ stamp }) => stamp.origin !== origin)) {
    throw refuse("holds the results of another model, test set or settings");
  }
}

/** One JSON array in the shape that upstream's `--output_path` has. */
export async function saveRows(path: string, rows: readonly SavedRow[]): Promise<void> {
  requireReplaceable(path, present(rows[0]).stamp.origin);
  const { writeWhole } = await import("../base/atomic-write.js");
  const records = rows.map(({ row, stamp }) => JSON.stringify({ ...row.fields, memfloor: stamp }));
  writeWhole(path, `[\n${records.join(",\n")}\n]\n`);
}
