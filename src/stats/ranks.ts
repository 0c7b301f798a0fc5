/** A test's statistic and its two-sided p. */
export interface TestResult {
  statistic: number;
  p: number;
}

/** Rounds to 12 decimals, so that 0.1 + 0.2 ties with 0.3 and 0.3 - 0.1 - 0.2 is zero. */
export function withoutNoise(value: number): number {
  if (!Number.isFinite(value)) throw new RangeError(`A statistic needs finite numbers, and was given ${value}.`);
  return Math.round(value * 1e12) / 1e12;
}

export interface Ranking {
  ranks: number[];
  /** For the tie correction: the sum of t³ - t over each group of t equal values. */
  ties: number;
}

/** Ranks from 1, with equal values sharing their mean rank. */
export function midranks(values: readonly number[]): Ranking {
  const rounded = values.map(withoutNoise);
  const sorted = rounded.toSorted((a, b) => a - b);
  const rankOf = new Map<number | undefined, number>();
  let ties = 0;
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    while (sorted[end] === sorted[start]) end++;
    rankOf.set(sorted[start], (start + end + 1) / 2);
    ties += (end - start) ** 3 - (end - start);
  }
  return { ranks: rounded.map((value) => rankOf.get(value) ?? 0), ties };
}
