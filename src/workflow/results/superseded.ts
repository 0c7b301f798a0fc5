import { groupBy } from "../../base/collections.js";
import type { Entry } from "../../numbers/entry.js";
import type { Correction } from "./analysis-log.js";

/** Families that describe the study's progress. They change with each run or amendment, and that corrects nothing. */
const BOOKKEEPING = /^(study|record|tier|refiner|run|preflight)\//;

/** The earlier results that `now` changes or drops. A hypothesis that was still waiting for its run was no result. */
export function changedResults(earlier: readonly Entry[], now: readonly Entry[]): Entry[] {
  const values = new Map(now.map(({ key, value }) => [key, value]));
  const pending = earlier.flatMap(({ key, value }) =>
    /^hypothesis\/.*\/verdict$/.test(key) && value === "pending" ? [key.replace(/verdict$/, "")] : [],
  );
  return earlier
    .filter(({ key, value }) => value !== null && values.get(key) !== value)
    .filter(({ key }) => !BOOKKEEPING.test(key) && !pending.some((prefix) => key.startsWith(prefix)));
}

/** Puts each earlier value beside its replacement. A number that is no longer produced stays, as null. */
export function withSuperseded(entries: readonly Entry[], corrections: readonly Correction[]): Entry[] {
  const earlier = groupBy(
    corrections.flatMap(({ reason, superseded }) => superseded.map((entry) => ({ entry, reason }))),
    ({ entry }) => entry.key,
  );
  const produced = new Set(entries.map(({ key }) => key));
  const dropped = [...earlier]
    .filter(([key]) => !produced.has(key))
    .flatMap(([, versions]) => versions.slice(-1).map(({ entry }) => ({ ...entry, value: null })));
  return [...entries, ...dropped].map((entry) => {
    const superseded = earlier.get(entry.key)?.map(({ entry: { value }, reason }) => ({ value, reason }));
    return superseded ? { ...entry, superseded } : entry;
  });
}
