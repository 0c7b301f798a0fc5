import { sum } from "simple-statistics";
import { memoized } from "../base/memoized.js";
import { normalCdf, normalQuantile, tQuantile } from "./distributions.js";

const POWER = 0.8;
const STEPS = 400;

/** Simpson's nodes and weights for the ratio of a sample's SD to the true one. */
function sdRatios(freedom: number): { ratio: number; weight: number }[] {
  const reach = 8 / Math.sqrt(freedom);
  const start = Math.max(0, 1 - reach);
  const nodes = Array.from({ length: STEPS + 1 }, (_, step) => {
    const ratio = start + ((1 + reach - start) * step) / STEPS;
    const logPower = freedom === 1 ? 0 : (freedom - 1) * Math.log(ratio);
    const rule = step === 0 || step === STEPS ? 1 : 2 + 2 * (step % 2);
    return { ratio, weight: rule * Math.exp(logPower + (freedom * (1 - ratio ** 2)) / 2) };
  });
  const total = sum(nodes.map(({ weight }) => weight));
  return nodes.map(({ ratio, weight }) => ({ ratio, weight: weight / total }));
}

const designKey = (freedom: number, alpha: number): string => `${freedom} ${alpha}`;

/** The shift of the noncentral t at which a two-sided test has 80% power, found by the secant method. */
const noncentrality = memoized(designKey, (freedom: number, alpha: number): number => {
  const critical = tQuantile(1 - alpha / 2, freedom);
  const nodes = sdRatios(freedom);
  const excess = (shift: number): number =>
    nodes.reduce(
      (power, { ratio, weight }) =>
        power + weight * (normalCdf(shift - critical * ratio) + normalCdf(-shift - critical * ratio)),
      -POWER,
    );
  let shift = critical + tQuantile(POWER, freedom);
  let step = shift / 100;
  let before = excess(shift - step);
  for (let now = excess(shift); Math.abs(now) > 1e-11; now = excess(shift)) {
    step *= now / (before - now);
    before = now;
    shift += step;
  }
  return shift;
});

export interface PairedDesign {
  /** The standard deviation of the differences. */
  sd: number;
  n: number;
  /** `normal` is the paper's formula. `t` solves the noncentral t, and is 34% larger at n = 5. */
  method: "normal" | "t";
  alpha?: number;
}

/**
 * The minimum detectable effect of a two-sided paired test at 80% power.
 *
 * @example pairedMde({ sd: 0.0804, n: 5, method: "normal" }) // 0.101
 */
export function pairedMde({ sd, n, method, alpha = 0.05 }: PairedDesign): number {
  if (!(n >= 2 && sd >= 0)) throw new RangeError("An MDE needs two pairs or more, and an SD that is not negative.");
  const shift = method === "t" ? noncentrality(n - 1, alpha) : normalQuantile(1 - alpha / 2) + normalQuantile(POWER);
  return (shift * sd) / Math.sqrt(n);
}

export interface Spread {
  sd: number;
  n: number;
}

/**
 * The minimum detectable difference of two independent means at 80% power, from their pooled SD and t quantiles.
 *
 * @example unpairedMde({ sd: 0.1495, n: 25 }, { sd: 0.0514, n: 20 }) // 0.100
 */
export function unpairedMde(a: Spread, b: Spread, alpha = 0.05): number {
  const freedom = a.n + b.n - 2;
  const variance = ((a.n - 1) * a.sd ** 2 + (b.n - 1) * b.sd ** 2) / freedom;
  return (tQuantile(1 - alpha / 2, freedom) + tQuantile(POWER, freedom)) * Math.sqrt(variance * (1 / a.n + 1 / b.n));
}

/**
 * The pairs with which two one-sided t tests show equivalence within `margin` 80% of the time, when the true
 * difference is zero.
 *
 * @example itemsNeeded(0.1, 0.05) // 36
 */
export function itemsNeeded(sd: number, margin: number, alpha = 0.05): number {
  const bothSides = (1 + POWER) / 2;
  const needed = (shift: number): number => ((shift * sd) / margin) ** 2;
  let n = Math.max(2, Math.floor(needed(normalQuantile(1 - alpha) + normalQuantile(bothSides))));
  while (n < Number.MAX_SAFE_INTEGER && n < needed(tQuantile(1 - alpha, n - 1) + tQuantile(bothSides, n - 1))) n++;
  return n;
}
