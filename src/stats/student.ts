import { mean, sampleStandardDeviation } from "simple-statistics";
import { tCdf, tQuantile } from "./distributions.js";
import { type Interval, TAIL } from "./interval.js";
import { withoutNoise } from "./ranks.js";

function summarise(values: readonly number[]): { n: number; centre: number; error: number } {
  if (values.length < 2) throw new RangeError("A t statistic needs two values or more.");
  const n = values.length;
  return { n, centre: mean(values), error: withoutNoise(sampleStandardDeviation(values)) / Math.sqrt(n) };
}

/**
 * The one-sided p that the mean lies above `bound`. Values that are all equal have no t; they get the sign test's p,
 * so that two or three of them prove nothing.
 */
export function pAbove(values: readonly number[], bound: number): number {
  const { n, centre, error } = summarise(values);
  if (error === 0) return withoutNoise(centre - bound) > 0 ? 2 ** -n : 1;
  return tCdf((bound - centre) / error, n - 1);
}

function pBelow(values: readonly number[], bound: number): number {
  return pAbove(
    values.map((value) => -value),
    -bound,
  );
}

/** The two-sided p of Student's test that the mean is zero. */
export function tTest(values: readonly number[]): number {
  return Math.min(1, 2 * Math.min(pAbove(values, 0), pBelow(values, 0)));
}

/** Two one-sided t tests: the larger of the p that the mean is above `-margin` and the p that it is below `margin`. */
export function equivalenceTest(values: readonly number[], margin: number): number {
  return Math.max(pAbove(values, -margin), pBelow(values, margin));
}

/** The 95% t interval of the mean. */
export function tInterval(values: readonly number[]): Interval {
  const { n, centre, error } = summarise(values);
  const half = tQuantile(1 - TAIL, n - 1) * error;
  return { low: centre - half, high: centre + half };
}
