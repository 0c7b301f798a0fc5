import { PAIRINGS } from "../../base/vocabulary.js";
import type { Measure, Score } from "../measure.js";
import type { PairedName, PairedNames } from "../pairing/paired-names.js";
import type { Similarity } from "../similarity.js";

function valuesOf({ pairs, fallback }: PairedNames, similarity: Similarity): Pick<Score, "value" | "fallback"> {
  const mean = (some: PairedName[]): number =>
    some.reduce((sum, { name, truth, synonym }) => sum + (name ? similarity(name, truth, synonym) : 0), 0) /
    some.length;
  const value = mean(pairs);
  return { value, fallback: fallback && fallback !== pairs ? mean(fallback) : value };
}

/** The mean similarity of a call's names to the source's, under each pairing and metric. */
export const naming: Measure = {
  runKind: "refine",
  score: ({ names }, similarities) =>
    PAIRINGS.flatMap((pairing) => {
      const paired = names.paired[pairing];
      if (!paired || paired.pairs.length === 0) return [];
      const { pairedBy, withoutCopies } = paired;
      return [...similarities].map(([metric, similarity]) => ({
        pairing,
        metric,
        pairedBy,
        ...valuesOf(paired, similarity),
        standIn: pairedBy === undefined,
        echo: pairedBy !== undefined && names.offered.length === 0,
        withoutCopies: withoutCopies && valuesOf(withoutCopies, similarity),
      }));
    }),
  choose: ({ pairing, metric }) => ({ pairing, metric }),
};
