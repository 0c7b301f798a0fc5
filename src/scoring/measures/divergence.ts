import type { CombinedMeasure } from "../measure.js";

/** How much more a refiner gains in readability, on the judge's scale of 1 to 5, than in correctness, from 0 to 1. */
export const divergence: CombinedMeasure = {
  terms: [
    ["readability", 4],
    ["correctness", 1],
  ],
  gainInWords: "lead of readability over correctness",
};
