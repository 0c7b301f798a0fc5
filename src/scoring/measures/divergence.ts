import type { CombinedMeasure } from "../measure.js";

/** The judge's scale runs from 1 to 5, so a quarter of its gain is on the scale of the correctness gain. */
export const divergence: CombinedMeasure = {
  weights: { readability: 1 / 4, correctness: -1 },
  gainInWords: "lead of readability over correctness",
};
