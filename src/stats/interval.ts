import { normalQuantile } from "./distributions.js";
/** A 95% interval. */
export interface Interval {
  low: number;
  high: number;
}

/** The share that a 95% interval leaves out at each end. */
export const TAIL = 0.025;

/**
 * Wilson's 95% interval of a proportion.
 *
 * @example wilsonInterval(77, 125) // { low: 0.528, high: 0.697 }
 */
export function wilsonInterval(successes: number, trials: number): Interval {
  if (!(trials > 0)) throw new RangeError("A proportion needs one trial or more.");
  const z = normalQuantile(1 - TAIL);
  const centre = (successes + z ** 2 / 2) / (trials + z ** 2);
  const half = (z * Math.sqrt((successes * (trials - successes)) / trials + z ** 2 / 4)) / (trials + z ** 2);
  return { low: successes === 0 ? 0 : centre - half, high: successes === trials ? 1 : centre + half };
}
