import { unique } from "../base/collections.js";
import { DIFFICULTY_MEASURES, type Difficulty } from "../corpus/item.js";

/** How far a growing tier is from its reference, on all seven measures at once. */
export interface Balance {
  /** How far beyond the tolerated distance this item would take the tier. Zero or less if it does no harm. */
  imbalance(item: Difficulty): number;
  add(item: Difficulty): void;
}

/** The tolerated gap between the two tiers' cumulative distributions, as a root mean square share of the items. */
const SLACK = 0.02;
/** The penalty for a measure outside the reference's range. It outweighs any gain in balance. */
const OUT_OF_RANGE = 1e9;

/** Compares cumulative distributions, so that spreads are matched as well as means. */
export function balanceAgainst(reference: readonly Difficulty[]): Balance {
  const ranges = DIFFICULTY_MEASURES.map((measure) => {
    const values = reference.map((item) => item[measure]);
    return { measure, values, steps: unique(values).sort((a, b) => a - b) };
  });
  const cells = ranges.flatMap(({ measure, values, steps }) =>
    steps.map((step) => ({
      measure,
      step,
      share: values.filter((value) => value <= step).length / values.length,
      weight: 1 / (steps.length * DIFFICULTY_MEASURES.length),
      /** How many more items are at or below the step than the reference would have. */
      surplus: 0,
    })),
  );
  type Threshold = (typeof cells)[number];
  const surplusWith = (cell: Threshold, item: Difficulty): number =>
    cell.surplus + Number(item[cell.measure] <= cell.step) - cell.share;
  const distance = (surplus: (cell: Threshold) => number): number =>
    cells.reduce((total, cell) => total + cell.weight * surplus(cell) * surplus(cell), 0);
  let size = 0;
  return {
    imbalance(item) {
      const outside = ranges.filter(
        ({ measure, steps }) => item[measure] < (steps[0] ?? 0) || item[measure] > (steps.at(-1) ?? 0),
      );
      const allowed = Math.max(
        distance(({ surplus }) => surplus),
        SLACK * SLACK * size * size,
        0.25,
      );
      return outside.length * OUT_OF_RANGE + distance((cell) => surplusWith(cell, item)) - allowed;
    },
    add(item) {
      for (const cell of cells) cell.surplus = surplusWith(cell, item);
      size++;
    },
  };
}
