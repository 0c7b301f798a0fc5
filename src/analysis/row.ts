import type { Value } from "../numbers/entry.js";
import type { FamilyName, Place, StatisticOf } from "../numbers/keys.js";
import type { Interval } from "../stats/interval.js";
import { wilcoxonSignedRank } from "../stats/signed-rank.js";
import { intervalOf, mdeOf, meanOf, planningSd } from "./estimates.js";
import { fromSetting, type NumberSource } from "./number-source.js";
import type { Study } from "./study.js";

/** A value that rests on more than its row does, as an interval rests on the seed, or whose n differs from the row's. */
export interface Qualified {
  value: Value;
  source?: NumberSource;
  n?: number;
}

/** The statistics of one place in a family. One that is undefined does not apply, and gets no key. */
export interface Row<F extends FamilyName> {
  place: Place<F>;
  source: NumberSource;
  n: number | null;
  values: { [S in StatisticOf<F>]?: Value | Qualified };
}

/** Computes the rows of one family of keys. NUMBERS.md cites it by the name under which it is exported. */
export interface Producer<F extends FamilyName> {
  family: F;
  rows(study: Study): Iterable<Row<F>>;
}

export const producerOf = <F extends FamilyName>(family: F, rows: Producer<F>["rows"]): Producer<F> => ({
  family,
  rows,
});

type Statistics<Name extends string> = Record<Name, Qualified>;

/** The two ends of a bootstrap interval. */
export function ends(study: Study, interval: Interval | null): Statistics<"low" | "high"> {
  const source = fromSetting(study, "seed", "bootstrap");
  return { low: { value: interval?.low ?? null, source }, high: { value: interval?.high ?? null, source } };
}

export function intervalValues(study: Study, values: readonly number[]): Statistics<"low" | "high"> {
  return ends(study, intervalOf(study.plan, values));
}

export function gainValues(study: Study, gains: readonly number[]): Statistics<"gain" | "gain-low" | "gain-high"> {
  const { low, high } = intervalValues(study, gains);
  const n = gains.length;
  return { gain: { value: meanOf(gains), n }, "gain-low": { ...low, n }, "gain-high": { ...high, n } };
}

type PairedStatistics = Statistics<"estimate" | "low" | "high" | "p">;

/** The mean of within-item differences, with its interval and its signed-rank p. */
export function pairedValues(study: Study, differences: readonly number[]): PairedStatistics {
  const p = differences.length > 0 ? wilcoxonSignedRank(differences).p : null;
  return { estimate: { value: meanOf(differences) }, ...intervalValues(study, differences), p: { value: p } };
}

export function mdeValues(study: Study, sd: number | null, n: number): Statistics<"mde" | "mde-t"> {
  const source = fromSetting(study, "alpha");
  return {
    mde: { value: mdeOf(study.plan, sd, n, "normal"), source },
    "mde-t": { value: mdeOf(study.plan, sd, n, "t"), source },
  };
}

/** `pairedValues`, with the smallest effect that these differences could have shown. */
export function precisionValues(
  study: Study,
  differences: readonly number[],
): PairedStatistics & Statistics<"mde" | "mde-t"> {
  return { ...pairedValues(study, differences), ...mdeValues(study, planningSd(differences), differences.length) };
}

/** The mean of values that cover other items than the rest of the row. */
export const meanValue = (values: readonly number[]): Qualified => ({ value: meanOf(values), n: values.length });

/** How many of `cells` there are of each kind. */
export function tally<C, K extends string>(
  cells: readonly C[],
  kinds: readonly K[],
  is: (cell: C, kind: K) => boolean,
): Record<K, number> {
  const counts = kinds.map((kind) => [kind, cells.filter((cell) => is(cell, kind)).length]);
  return Object.fromEntries(counts) as Record<K, number>;
}
