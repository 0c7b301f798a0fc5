import { sum } from "simple-statistics";
import { chiSquareTail } from "./distributions.js";
import { midranks, type TestResult } from "./ranks.js";

/**
 * The Kruskal-Wallis test, with the tie correction and a chi-square p. Values that are all equal give H = 0 and p = 1.
 *
 * @example kruskalWallis([[1, 2, 3], [4, 5, 6]]) // { statistic: 3.857, p: 0.0495 }
 */
export function kruskalWallis(groups: readonly (readonly number[])[]): TestResult {
  if (groups.length < 2 || groups.some((group) => group.length === 0)) {
    throw new RangeError("The Kruskal-Wallis test needs two groups or more, each with a value.");
  }
  const { ranks, ties } = midranks(groups.flat());
  const n = ranks.length;
  const spread = sum(groups.map(({ length }) => length * (sum(ranks.splice(0, length)) / length - (n + 1) / 2) ** 2));
  const statistic = spread === 0 ? 0 : (12 * spread) / (n * (n + 1)) / (1 - ties / (n ** 3 - n));
  return { statistic, p: chiSquareTail(statistic, groups.length - 1) };
}
