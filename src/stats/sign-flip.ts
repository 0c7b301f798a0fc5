/** Values are rounded to this, so that the distribution of their sum can be counted exactly. */
const UNIT = 0.02;

/**
 * The one-sided p that a sum would be this large if each value were as likely to have the other sign. Unlike the
 * signed-rank test it keeps the sizes of the values, so a few large ones are not outvoted by many that are near zero.
 *
 * @example signFlipP([1, 1, 1, 0]) // 0.125
 */
export function signFlipP(values: readonly number[]): number {
  const units = values.map((value) => Math.round(value / UNIT));
  // The sum is as large as the observed one if the values that get a minus add up to no more than they do now.
  const negative = units.reduce((total, size) => total + Math.max(0, -size), 0);
  const chances = new Float64Array(negative + 1);
  chances[0] = 1;
  for (const size of units.map(Math.abs).filter(Boolean)) {
    for (let total = negative; total >= 0; total--) {
      chances[total] = ((chances[total] ?? 0) + (total >= size ? (chances[total - size] ?? 0) : 0)) / 2;
    }
  }
  return Math.min(
    1,
    chances.reduce((total, chance) => total + chance),
  );
}

/** The least chance of success at which `trials` give `successes` or more, four times out of five. */
export function rateForSuccesses(successes: number, trials: number): number {
  const chanceOfFewer = (rate: number): number => {
    let [logTerm, total] = [trials * Math.log1p(-rate), 0];
    for (let count = 0; count < successes; count++) {
      total += Math.exp(logTerm);
      logTerm += Math.log(((trials - count) / (count + 1)) * (rate / (1 - rate)));
    }
    return total;
  };
  let [low, high] = [0, 1];
  while (high - low > 1e-7) {
    const middle = (low + high) / 2;
    [low, high] = chanceOfFewer(middle) > 0.2 ? [middle, high] : [low, middle];
  }
  return high;
}
