import { sum } from "simple-statistics";
import type { Interval } from "./interval.js";
import { tInterval } from "./student.js";

export interface ClusteredMean {
  mean: number;
  /** Null for a single cluster. */
  interval: Interval | null;
}

/**
 * The mean of all the values, with a 95% t interval that takes each cluster as one independent unit. With clusters of
 * one size, that is the t interval of the clusters' means.
 */
export function clusteredMean(clusters: readonly number[][]): ClusteredMean {
  const totals = clusters.map(sum);
  const count = sum(clusters.map(({ length }) => length));
  const mean = sum(totals) / count;
  const meanSize = count / clusters.length;
  const units = clusters.map(({ length }, at) => mean + ((totals[at] ?? 0) - mean * length) / meanSize);
  return { mean, interval: clusters.length > 1 ? tInterval(units) : null };
}
