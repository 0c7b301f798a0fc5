import { mean } from "simple-statistics";
import { groupBy, present, unique } from "../base/collections.js";
import { seededRandom } from "../base/random.js";
import { GCC_LEVELS } from "../base/vocabulary.js";
import type { TestRow } from "../corpus/test-set.js";
import { OUTCOMES, type Outcome, type Verdict } from "../execution/verdict.js";
import { bootstrapInterval } from "../stats/bootstrap.js";
import { clusteredMean } from "../stats/clustered.js";
import type { Interval } from "../stats/interval.js";
import { wilsonInterval } from "../stats/interval.js";
import { passAtK } from "../stats/pass-at-k.js";
import type { RowScore, SavedRow } from "./saved.js";

const RESAMPLES = 10_000;
const USUAL_K = [1, 2, 3, 5, 10, 20, 50, 100];

export interface Rates {
  compile_rate: number;
  run_rate: number;
}

/** Rates are shares of rows, averaged over repeats. Intervals are 95%, with the task as the unit. */
export interface LevelSummary extends Rates {
  language: TestRow["language"];
  /** A level, or `all`. */
  type: string;
  rows: number;
  compile_interval: Interval;
  run_interval: Interval;
  upstream: Rates;
  /** Without the tests that a stub passes. Null if there are no others, or if no stub was tried. */
  run_rate_without_stubs: number | null;
  /** Of the reply as it stands, as decompile-bench has it. Null for a file that 0.1.0 scored. */
  edit_similarity: number | null;
  edit_similarity_interval: Interval | null;
  /** By k, up to the number of repeats: the chance that k of a row's replies include one that passes. */
  pass_at_k: Record<string, number>;
  /** Over all repeats. */
  outcomes: Record<Outcome, number>;
}

export interface RowResult extends Verdict {
  task_id: number | string;
  type: string;
  language: TestRow["language"];
  upstream: Verdict;
  /** The mean over the repeats. */
  edit_similarity: number | null;
  /** With several repeats, the verdict on each. The fields above are the first's. */
  repeats?: Verdict[];
}

export interface ReexecResult {
  rules: RowScore["rules"];
  sandboxed: boolean;
  repeats: number;
  /** Replies that stopped at the token limit, where the stop reasons are known. */
  truncated: number;
  /** By level. C and C++ are never pooled: where a set has both, the keys are `c/O0`, `cpp/O0` and so on. */
  levels: Record<string, LevelSummary>;
  /** Over all levels, by language. */
  overall: LevelSummary[];
  /** Under upstream's rules on decompile-bench: its own run rate for each level, which pools C and C++. */
  pooled?: Record<string, number>;
  stub_passes: { task_id: number | string; stub: string }[];
  reference_failures: { task_id: number | string; detail: string }[];
  rows: RowResult[];
}

type ScoredRow = { row: TestRow } & RowScore;

const share = (verdicts: readonly Verdict[], flag: "compiled" | "passed"): number =>
  mean(verdicts.map((verdict) => Number(verdict[flag])));

function ratesOf(rows: readonly ScoredRow[], rules: "verdicts" | "upstream"): Rates {
  const rate = (flag: "compiled" | "passed"): number => mean(rows.map((row) => share(row[rules], flag)));
  return { compile_rate: rate("compiled"), run_rate: rate("passed") };
}

/** The levels and repeats of one task are not independent, so each task gives one value. */
function intervalOf(rows: readonly ScoredRow[], flag: "compiled" | "passed"): Interval {
  const tasks = [...groupBy(rows, ({ row }) => row.task).values()];
  const values = tasks.map((own) => mean(own.map(({ verdicts }) => share(verdicts, flag))));
  const hasNoSpread = unique(values).length === 1;
  if (hasNoSpread || values.every(Number.isInteger)) return wilsonInterval(mean(values) * values.length, values.length);
  return bootstrapInterval(values, RESAMPLES, seededRandom("reexec"));
}

function passRates(rows: readonly ScoredRow[]): Record<string, number> {
  // A row without a reply has one empty one in its place, and no chance at any k.
  const answered = rows.filter(({ verdicts }) => verdicts.length > 1 || verdicts[0]?.outcome !== "no-code");
  const repeats = answered.reduce(
    (least, { verdicts }) => Math.min(least, verdicts.length),
    answered[0]?.verdicts.length ?? 1,
  );
  const rateAt = (k: number): number =>
    mean(
      rows.map(({ verdicts }) => {
        const passes = verdicts.filter(({ passed }) => passed).length;
        return passes === 0 ? 0 : passAtK(verdicts.length, passes, k);
      }),
    );
  return Object.fromEntries([...USUAL_K.filter((k) => k < repeats), repeats].map((k) => [k, rateAt(k)]));
}

function summarizeLevel(rows: readonly ScoredRow[], type: string): LevelSummary {
  const { row, rules } = present(rows[0]);
  const withoutStubPasses = rows.filter(({ stub }) => stub === undefined);
  const verdicts = rows.flatMap((scored) => scored.verdicts);
  const byTask = [...groupBy(rows, ({ row }) => row.task).values()];
  const hasEdits = rows.every(({ edit_similarity }) => edit_similarity !== undefined);
  const edits = hasEdits
    ? clusteredMean(byTask.map((own) => own.map(({ edit_similarity = 0 }) => edit_similarity)))
    : undefined;
  const counts = OUTCOMES.map((name) => [name, verdicts.filter(({ outcome }) => outcome === name).length]);
  return {
    language: row.language,
    type,
    rows: rows.length,
    ...ratesOf(rows, "verdicts"),
    compile_interval: intervalOf(rows, "compiled"),
    run_interval: intervalOf(rows, "passed"),
    upstream: ratesOf(rows, "upstream"),
    run_rate_without_stubs:
      rules === "default" && withoutStubPasses.length > 0 ? ratesOf(withoutStubPasses, "verdicts").run_rate : null,
    edit_similarity: edits?.mean ?? null,
    edit_similarity_interval: edits?.interval ?? null,
    pass_at_k: passRates(rows),
    outcomes: Object.fromEntries(counts),
  };
}

export function summarize(saved: readonly SavedRow[]): ReexecResult {
  const rows = saved.map(({ row, stamp }): ScoredRow => ({ row, ...present(stamp.score) }));
  const languages = [...groupBy(rows, ({ row }) => row.language)].sort(([a], [b]) => a.localeCompare(b));
  const levels = languages.flatMap(([language, own]) =>
    GCC_LEVELS.flatMap((level) => {
      const atLevel = own.filter(({ row }) => row.level === level);
      const key = languages.length > 1 ? `${language}/${level}` : level;
      return atLevel.length > 0 ? [[key, summarizeLevel(atLevel, level)] as const] : [];
    }),
  );
  const isBench = rows.every(({ rules, row }) => rules === "upstream" && row.format === "decompile-bench");
  const pooled = GCC_LEVELS.flatMap((level) => {
    const atLevel = rows.filter(({ row }) => row.level === level);
    return atLevel.length > 0 ? [[level, ratesOf(atLevel, "upstream").run_rate] as const] : [];
  });
  const noteByTask = (note: "stub" | "reference_failure"): [number | string, string][] => [
    ...new Map(
      rows.flatMap((scored) => (scored[note] === undefined ? [] : [[scored.row.task, scored[note]] as const])),
    ),
  ];
  return {
    rules: present(rows[0]).rules,
    sandboxed: rows.every(({ sandboxed }) => sandboxed),
    repeats: rows.reduce((most, { verdicts }) => Math.max(most, verdicts.length), 0),
    truncated: rows.reduce((sum, { truncated }) => sum + truncated, 0),
    levels: Object.fromEntries(levels),
    overall: languages.map(([, own]) => summarizeLevel(own, "all")),
    ...(isBench && { pooled: Object.fromEntries(pooled) }),
    stub_passes: noteByTask("stub").map(([task_id, stub]) => ({ task_id, stub })),
    reference_failures: noteByTask("reference_failure").map(([task_id, detail]) => ({ task_id, detail })),
    rows: rows.map(({ row, verdicts, upstream, edit_similarity = null }) => ({
      task_id: row.task,
      type: row.level,
      language: row.language,
      ...present(verdicts[0]),
      upstream: present(upstream[0]),
      edit_similarity,
      ...(verdicts.length > 1 && { repeats: verdicts }),
    })),
  };
}
