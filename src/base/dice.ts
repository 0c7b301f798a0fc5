import { present } from "./collections.js";

/** Random choices. Each draws exactly one number from the source, so a seed fixes them all. */
export interface Dice {
  chance(probability: number): boolean;
  /** A whole number, both ends included. */
  between(low: number, high: number): number;
  pick<T>(options: readonly T[]): T;
  /** Calls one of the functions. Options that are false or undefined are left out, as in `isLoop && makeBreak`. */
  oneOf<T>(...options: (false | undefined | (() => T))[]): T;
}

export function diceOf(random: () => number): Dice {
  const between = (low: number, high: number): number => low + Math.floor(random() * (high - low + 1));
  const pick = <T>(options: readonly T[]): T => present(options[between(0, options.length - 1)], "an option");
  return {
    chance: (probability) => random() < probability,
    between,
    pick,
    oneOf: (...options) => pick(options.filter((option) => typeof option === "function"))(),
  };
}
