import { extname } from "node:path";
import { present, unique } from "../base/collections.js";
import { InputError } from "../base/errors.js";
import type { Shard } from "./options.js";
import { readSaved, type SavedRow } from "./saved.js";

/** The rows of every Nth task. All the levels of a task go to the same shard. */
export function inShard(rows: readonly SavedRow[], { index, of }: Shard): SavedRow[] {
  const tasks = unique(rows.map(({ row }) => row.task));
  if (of > tasks.length) throw new InputError(`--shard: ${tasks.length} tasks cannot fill ${of} shards.`);
  const mine = new Set(tasks.filter((_, place) => place % of === index - 1));
  return rows.filter(({ row }) => mine.has(row.task));
}

/** Adds the shard to a file's name, so that all the jobs on a cluster can be given the same `--output_path`. */
export function shardPath(path: string, { index, of }: Shard): string {
  const extension = extname(path);
  return `${path.slice(0, path.length - extension.length)}.shard-${index}-of-${of}${extension}`;
}

/** The rows of all the parts of one evaluation, in the test set's order. */
export function mergeShards(paths: readonly string[]): SavedRow[] {
  const rows = paths.flatMap(readSaved).sort((a, b) => a.stamp.row - b.stamp.row);
  const first = present(rows[0]);
  const kindOf = ({ stamp: { origin, score } }: SavedRow): string =>
    [origin, score?.rules, score?.timeout, score?.verdicts.length].join();
  for (const [index, saved] of rows.entries()) {
    const before = rows[index - 1];
    if (kindOf(saved) !== kindOf(first)) {
      throw new InputError(`${saved.row.place} and ${first.row.place} differ in test set, model or settings.`);
    }
    if (before?.stamp.row === saved.stamp.row) {
      throw new InputError(`${before.row.place} and ${saved.row.place} are the same row. Give each shard once.`);
    }
  }
  const { of } = first.stamp;
  if (rows.length < of) throw new InputError(`The parts hold ${rows.length} of ${of} rows. Give --merge every shard.`);
  return rows;
}
