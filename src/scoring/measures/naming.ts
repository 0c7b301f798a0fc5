import { PAIRINGS } from "../../base/vocabulary.js";
import type { Measure } from "../measure.js";

/** The mean similarity of a call's names to the source's, under each pairing and metric. */
export const naming: Measure = {
  runKind: "refine",
  score: ({ names }, similarities) =>
    PAIRINGS.flatMap((pairing) => {
      const paired = names[pairing];
      if (!paired || paired.pairs.length === 0) return [];
      return [...similarities].map(([metric, similarity]) => {
        const total = paired.pairs.reduce((sum, { name, truth }) => sum + similarity(name, truth), 0);
        return { pairing, metric, value: total / paired.pairs.length, standIn: !paired.answered };
      });
    }),
  choose: ({ pairing, metric }) => ({ pairing, metric }),
};
