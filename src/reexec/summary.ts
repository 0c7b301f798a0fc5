import { mean } from "simple-statistics";
import { groupBy, present, unique } from "../base/collections.js";
import { seededRandom } from "../base/random.js";
import { GCC_LEVELS } from "../base/vocabulary.js";
import type { TestRow } from "../corpus/test-set.js";
import { OUTCOMES, type Outcome, type Verdict } from "../execution/verdict.js";
import { bootstrapInterval } from "../stats/bootstrap.js";
import type { Interval } from "../stats/interval.js";
import { wilsonInterval } from "../stats/interval.js";
import type { RowScore, SavedRow } from "./saved.js";

const RESAMPLES = 10_000;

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
  /** Over all repeats. */
  outcomes: Record<Outcome, number>;
}

export interface RowResult extends Verdict {
  task_id: number | string;
  type: string;
  language: TestRow["language"];
  upstream: Verdict;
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

function summarizeLevel(rows: readonly ScoredRow[], type: string): LevelSummary {
  const { row, rules } = present(rows[0]);
  const withoutStubPasses = rows.filter(({ stub }) => stub === undefined);
  const verdicts = rows.flatMap((scored) => scored.verdicts);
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
    stub_passes: noteByTask("stub").map(([task_id, stub]) => ({ task_id, stub })),
    reference_failures: noteByTask("reference_failure").map(([task_id, detail]) => ({ task_id, detail })),
    rows: rows.map(({ row, verdicts, upstream }) => ({
      task_id: row.task,
      type: row.level,
      language: row.language,
      ...present(verdicts[0]),
      upstream: present(upstream[0]),
      ...(verdicts.length > 1 && { repeats: verdicts }),
    })),
  };
}
