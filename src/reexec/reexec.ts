import { availableParallelism } from "node:os";
import { basename, resolve } from "node:path";
import { present, unique } from "../base/collections.js";
import { sha256, shortDigest } from "../base/digest.js";
import { InputError } from "../base/errors.js";
import { type Progress, silent } from "../base/progress.js";
import { readTestSet, type TestRow } from "../corpus/test-set.js";
import { withEngine } from "../execution/engine.js";
import { GENERATION_FLAGS } from "./flags.js";
import { parseOptions, type ReexecOptions, type ReexecSettings } from "./options.js";
import { requireReplaceable, type SavedRow, saveRows } from "./saved.js";
import { candidatesOf, scoreRows } from "./score.js";
import { inShard, mergeShards, shardPath } from "./shards.js";
import { type ReexecResult, summarize } from "./summary.js";

export interface ReexecContext {
  /** Where relative paths start. */
  cwd?: string;
  progress?: Progress;
  /** Wraps the calls to the model, and may stop them through the signal. Finished calls are kept. */
  whileGenerating?<T>(work: (signal?: AbortSignal) => Promise<T>): Promise<T>;
}

/** `result` is missing only where replies were saved without being scored. */
export interface Reexecution {
  result?: ReexecResult;
  saved?: string;
}

/** Where the candidates come from: the file itself, or a model. */
export interface CandidateSource {
  /** All that the candidates depend on. */
  identity: unknown;
  supply?(rows: readonly SavedRow[], output: string): Promise<SavedRow[]>;
}

function readRows({ testset_path, data_path, dataset_path, only_save }: ReexecSettings, cwd: string): TestRow[] {
  const [path, ...others] = unique([testset_path, data_path, dataset_path]).filter((given) => given !== undefined);
  if (path === undefined || others.length > 0) throw new InputError("Give one test set, with --testset_path <file>.");
  const rows = readTestSet(resolve(cwd, path));
  const untested = rows.find(({ test }) => test.trim() === "");
  if (untested && !only_save) {
    throw new InputError(
      `${untested.place} has no test to run. Use a set with tests, or --only_save 1 to generate only.`,
    );
  }
  return rows;
}

function fileSource(rows: TestRow[], settings: ReexecSettings, progress: Progress): CandidateSource {
  const unused = GENERATION_FLAGS.filter((name) => settings[name] !== undefined).map((name) => `--${name}`);
  if (unused.length > 0) progress.notice(`Without --model_path these have no effect: ${unused.join(", ")}.`);
  return { identity: rows.map((row) => candidatesOf(row, settings.candidate)) };
}

async function saveAndSummarize(rows: readonly SavedRow[], output: string | undefined): Promise<Reexecution> {
  if (output !== undefined) await saveRows(output, rows);
  return { result: rows[0]?.stamp.score && summarize(rows), saved: output };
}

/** LLM4Decompile's evaluation: generates replies if a model is given, then compiles and runs each against its test. */
export async function reexec(options: ReexecOptions, given: ReexecContext = {}): Promise<Reexecution> {
  const settings = parseOptions(options);
  const { cwd = process.cwd(), progress = silent, whileGenerating = (work) => work() } = given;
  const { shard, merge, output_path, model_path, sandbox: sandboxed } = settings;
  if (merge)
    return saveAndSummarize(
      mergeShards(merge.map((path) => resolve(cwd, path))),
      output_path && resolve(cwd, output_path),
    );

  const all = readRows(settings, cwd);
  const { identity, supply } =
    model_path === undefined
      ? fileSource(all, settings, progress)
      : (await import("./generate.js")).modelSource(all, model_path, settings, { cwd, progress, whileGenerating });
  const tests = all.map(({ level, dependencies, source, test }) => [level, dependencies, source, test]);
  const origin = sha256(JSON.stringify([tests, identity]));
  const stamped = all.map(
    (row, index): SavedRow => ({
      row,
      stamp: { format: 1, origin, row: index, of: all.length, task: row.task },
    }),
  );
  const rows = shard ? inShard(stamped, shard) : stamped;

  // Generated replies and shards are always saved, under a default name if none is given.
  const fallback = supply || shard ? `${basename(model_path ?? "reexec")}-${shortDigest(origin)}.json` : undefined;
  const named = output_path ?? fallback;
  const output = named && resolve(cwd, shard ? shardPath(named, shard) : named);
  if (output) requireReplaceable(output, origin);
  const supplied = async () => (supply ? supply(rows, present(output)) : rows);
  if (settings.only_save && supply) return saveAndSummarize(await supplied(), output);

  // The sandbox is opened first, so that its absence is found before any call. More workers than cores gain nothing.
  const workers = Math.min(settings.num_workers ?? Infinity, availableParallelism());
  return withEngine({ sandboxed, workers }, async (engine) =>
    saveAndSummarize(await scoreRows(engine, await supplied(), settings, progress), output),
  );
}
