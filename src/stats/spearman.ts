import { sampleCorrelation } from "simple-statistics";
import { tCdf } from "./distributions.js";
import { midranks, type TestResult } from "./ranks.js";

/**
 * Spearman's rank correlation, with a two-sided p from the t distribution. Both are NaN when either side is constant.
 *
 * @example spearman([1, 2, 3, 4], [1, 3, 2, 4]) // { statistic: 0.8, p: 0.2 }
 */
export function spearman(x: readonly number[], y: readonly number[]): TestResult {
  if (x.length !== y.length || x.length < 2) {
    throw new RangeError("Spearman's correlation needs two lists of one length, two or more.");
  }
  const statistic = Math.max(-1, Math.min(1, sampleCorrelation(midranks(x).ranks, midranks(y).ranks)));
  const freedom = x.length - 2;
  const t = Math.abs(statistic) * Math.sqrt(freedom / (1 - statistic ** 2));
  return { statistic, p: 2 * tCdf(-t, freedom) };
}
