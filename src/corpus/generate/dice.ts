import { present } from "../../base/collections.js";

export type Span = readonly [low: number, high: number];

export interface Dice {
  chance(probability: number): boolean;
  /** A whole number, both ends included. */
  within(span: Span): number;
  pick<T>(options: readonly T[]): T;
  /** Makes one of the options. One that is false does not apply here. */
  oneOf<T>(...options: (false | undefined | (() => T))[]): T;
}

export function diceOf(random: () => number): Dice {
  const within = ([low, high]: Span): number => low + Math.floor(random() * (high - low + 1));
  const pick = <T>(options: readonly T[]): T => present(options[within([0, options.length - 1])], "an option");
  return {
    chance: (probability) => random() < probability,
    within,
    pick,
    oneOf: (...options) => pick(options.filter((option) => typeof option === "function"))(),
  };
}
