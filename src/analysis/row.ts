import type { Value } from "../numbers/entry.js";
import type { FamilyName, Place, StatisticOf } from "../numbers/keys.js";
import type { Interval } from "../stats/interval.js";
import { wilcoxonSignedRank } from "../stats/signed-rank.js";
import { intervalOf, mdeOf, meanOf, sdOf } from "./estimates.js";
import { fromSetting, type Source, type Study } from "./study.js";

/** A value that rests on more than the rest of its row does, or on another number of units. */
export interface Qualified {
  value: Value;
  source?: Source;
  n?: number;
}

/** The statistics of one place in a family. One that is undefined does not apply, and gets no key. */
export interface Row<F extends FamilyName> {
  place: Place<F>;
  source: Source;
  n: number | null;
  values: { [S in StatisticOf<F>]?: Value | Qualified };
}

export type Rows<F extends FamilyName> = Iterable<Row<F>>;

export function ends(study: Study, interval: Interval | null): { low: Qualified; high: Qualified } {
  const source = fromSetting(study, "seed", "bootstrap");
  return { low: { value: interval?.low ?? null, source }, high: { value: interval?.high ?? null, source } };
}

export function intervalValues(study: Study, values: readonly number[]) {
  return ends(study, intervalOf(study.plan, values));
}

export function gainValues(study: Study, gains: readonly number[]) {
  const { low, high } = intervalValues(study, gains);
  const n = gains.length;
  return { gain: { value: meanOf(gains), n }, "gain-low": { ...low, n }, "gain-high": { ...high, n } };
}

const signedRankP = (differences: readonly number[]): number | null =>
  differences.length > 0 ? wilcoxonSignedRank(differences).p : null;

export function pairedValues(study: Study, differences: readonly number[]) {
  return { estimate: meanOf(differences), ...intervalValues(study, differences), p: signedRankP(differences) };
}

export function mdeValues(study: Study, sd: number | null, n: number) {
  const source = fromSetting(study, "alpha");
  return {
    mde: { value: mdeOf(study.plan, sd, n, "normal"), source },
    "mde-t": { value: mdeOf(study.plan, sd, n, "t"), source },
  };
}

/** A mean of within-item differences, with the precision that it reached. */
export function precisionValues(study: Study, differences: readonly number[]) {
  return { ...pairedValues(study, differences), ...mdeValues(study, sdOf(differences), differences.length) };
}

/** The mean of values that cover other items than the rest of the row. */
export const meanValue = (values: readonly number[]): Qualified => ({ value: meanOf(values), n: values.length });

/** How many of `cells` there are of each kind. */
export function tally<C, K extends string>(
  cells: readonly C[],
  kinds: readonly K[],
  is: (cell: C, kind: K) => boolean,
) {
  const counts = kinds.map((kind) => [kind, cells.filter((cell) => is(cell, kind)).length]);
  return Object.fromEntries(counts) as Record<K, number>;
}
