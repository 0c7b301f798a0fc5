import type { Measure } from "../measure.js";

/** 1 if the answer passes its item's test and 0 if not, and beside that each instrument's grade from 0 to 1. */
export const correctness: Measure = {
  runKind: "execute",
  score: ({ execution }) => [
    { value: execution?.passed ? 1 : 0 },
    ...Object.entries(execution?.grades ?? {}).map(([instrument, { score }]) => ({ metric: instrument, value: score })),
  ],
  choose: ({ instrument }) => ({ metric: instrument }),
  scoresFailedCalls: true,
};
