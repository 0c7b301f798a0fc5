import { sum } from "simple-statistics";
import { normalCdf } from "./distributions.js";
import { midranks, type Ranking, type TestResult, withoutNoise } from "./ranks.js";

const EXACT_UP_TO = 50;

/** The ranks of the nonzero differences by size, and their sums over the positive and the negative ones. */
function signedRanks(differences: readonly number[]): Ranking & { positive: number; negative: number } {
  const nonzero = differences.filter((difference) => withoutNoise(difference) !== 0);
  const { ranks, ties } = midranks(nonzero.map(Math.abs));
  const positive = sum(ranks.filter((_, index) => (nonzero[index] ?? 0) > 0));
  return { ranks, ties, positive, negative: sum(ranks) - positive };
}

/** The chance that a random subset of the ranks sums to `limit` or less. Midranks are whole once doubled. */
function exactLowerTail(ranks: readonly number[], limit: number): number {
  const ways = new Float64Array(2 * limit + 1);
  ways[0] = 1;
  for (const rank of ranks) {
    for (let total = 2 * limit; total >= 2 * rank; total--) {
      ways[total] = (ways[total] ?? 0) + (ways[total - 2 * rank] ?? 0);
    }
  }
  return ways.reduce((all, some) => all + some) / 2 ** ranks.length;
}

/**
 * Wilcoxon's signed-rank test, two-sided. Zeros are dropped and `n` counts the rest; the statistic is the smaller rank
 * sum. The p is exact up to n = 50, also with ties, and normal with the tie correction above that.
 *
 * @example wilcoxonSignedRank([0.1, 0.2, 0.3, 0.4, 0.5]) // { statistic: 0, p: 0.0625, n: 5 }
 */
export function wilcoxonSignedRank(differences: readonly number[]): TestResult & { n: number } {
  const { ranks, ties, positive, negative } = signedRanks(differences);
  const n = ranks.length;
  const statistic = Math.min(positive, negative);
  const tail =
    n <= EXACT_UP_TO
      ? exactLowerTail(ranks, statistic)
      : normalCdf((statistic - (n * (n + 1)) / 4) / Math.sqrt((n * (n + 1) * (2 * n + 1) - ties / 2) / 24));
  return { statistic, p: Math.min(1, 2 * tail), n };
}

/** 1 when the positive differences outrank the negative, -1 for the reverse. An outlier can turn the mean against it. */
export function signedRankDirection(differences: readonly number[]): number {
  const { positive, negative } = signedRanks(differences);
  return Math.sign(positive - negative);
}

/** The least two-sided p of `n` pairs, which they give when all have one sign: 0.0625 for five. */
export function smallestSignedRankP(n: number): number {
  return Math.min(1, 2 ** (1 - n));
}
