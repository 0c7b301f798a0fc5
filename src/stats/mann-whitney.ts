import { sum } from "simple-statistics";
import { normalCdf } from "./distributions.js";
import { midranks, type TestResult } from "./ranks.js";

const EXACT_UP_TO = 8;

/** P(U <= limit) without ties. The counts are the coefficients of the Gaussian binomial (small + large, small). */
function exactLowerTail(small: number, large: number, limit: number): number {
  const ways = new Float64Array(limit + 1);
  ways[0] = 1;
  let arrangements = 1;
  for (let k = 1; k <= small; k++) {
    for (let u = limit; u >= large + k; u--) ways[u] = (ways[u] ?? 0) - (ways[u - large - k] ?? 0);
    for (let u = k; u <= limit; u++) ways[u] = (ways[u] ?? 0) + (ways[u - k] ?? 0);
    arrangements = (arrangements * (large + k)) / k;
  }
  return ways.reduce((all, some) => all + some) / arrangements;
}

/**
 * The Mann-Whitney test, two-sided; the statistic is U of `a`. The p is exact when nothing ties and one sample has
 * eight values or fewer, and otherwise normal with the tie and continuity corrections.
 *
 * @example mannWhitneyU([4, 5, 6], [1, 2, 3]) // { statistic: 9, p: 0.1 }
 */
export function mannWhitneyU(a: readonly number[], b: readonly number[]): TestResult {
  if (a.length === 0 || b.length === 0) throw new RangeError("The Mann-Whitney test needs a value in each sample.");
  const { ranks, ties } = midranks([...a, ...b]);
  const statistic = sum(ranks.slice(0, a.length)) - (a.length * (a.length + 1)) / 2;
  const pairs = a.length * b.length;
  const lesser = Math.min(statistic, pairs - statistic);
  const n = ranks.length;
  const small = Math.min(a.length, b.length);
  const sd = Math.sqrt((pairs / 12) * (n + 1 - ties / (n * (n - 1))));
  const tail =
    ties === 0 && small <= EXACT_UP_TO
      ? exactLowerTail(small, n - small, lesser)
      : normalCdf((lesser + 0.5 - pairs / 2) / sd);
  return { statistic, p: Math.min(1, 2 * tail) };
}
