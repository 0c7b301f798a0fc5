import { unique } from "../base/collections.js";
import { DIFFICULTY_MEASURES, type Difficulty } from "../corpus/item.js";

/** How far a growing tier is from its reference, on all seven measures at once. */
export interface Balance {
  /** The distance if this item were added. At most zero when adding it does no harm. */
  strain(item: Difficulty): number;
  add(item: Difficulty): void;
}

/** The share of items by which a cumulative distribution may stray, as a root mean square, at no cost. */
const SLACK = 0.02;
/** Outweighs any gain in balance. */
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
  type Cell = (typeof cells)[number];
  const surplusWith = (cell: Cell, item: Difficulty) =>
    cell.surplus + Number(item[cell.measure] <= cell.step) - cell.share;
  const distance = (surplus: (cell: Cell) => number) =>
    cells.reduce((total, cell) => total + cell.weight * surplus(cell) * surplus(cell), 0);
  let size = 0;
  return {
    strain(item) {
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
