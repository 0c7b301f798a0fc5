/**
 * McNemar's exact test, two-sided, from the two counts of discordant pairs.
 *
 * @example exactMcNemar(3, 1) // 0.625
 */
export function exactMcNemar(onlyFirst: number, onlySecond: number): number {
  const n = onlyFirst + onlySecond;
  // In logarithms, since 2 ** -n is zero past a thousand pairs.
  let logTerm = -n * Math.LN2;
  let tail = 0;
  for (let k = 0; k <= Math.min(onlyFirst, onlySecond); k++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((n - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}
