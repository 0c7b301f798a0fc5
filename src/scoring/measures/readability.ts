import { DIMENSIONS } from "../../base/vocabulary.js";
import type { Measure } from "../measure.js";

/** The judge's score from 1 to 5 on each dimension. An invalid reply of the judge gives no value, not a 1. */
export const readability: Measure = {
  runKind: "judge",
  score: ({ rating }) =>
    rating?.outcome === "nothing-to-rate"
      ? "failed"
      : DIMENSIONS.map((dimension) => ({ metric: dimension, value: rating?.scores?.[dimension] ?? null })),
  choose: ({ dimension }) => ({ metric: dimension }),
};
