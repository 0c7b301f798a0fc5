import { extent, mean, sampleStandardDeviation } from "simple-statistics";
import { mannWhitneyU } from "../../stats/mann-whitney.js";
import { DIFFICULTY_MEASURES, type Difficulty } from "../item.js";

/** One row of the paper's Table 1. */
export interface MeasureMatch {
  measure: keyof Difficulty;
  reference: { mean: number; sd: number };
  tier: { mean: number; sd: number };
  /** The share of the tier's items inside the reference's observed range. */
  overlap: number;
  /** Mann–Whitney, two-sided. */
  p: number;
  /** Whether p is above 0.05 and the overlap at least 0.9. */
  matched: boolean;
}

const summary = (values: number[]): MeasureMatch["tier"] => ({
  mean: mean(values),
  sd: values.length > 1 ? sampleStandardDeviation(values) : 0,
});

/** Compares two tiers, neither of them empty, on each of the seven measures. */
export function matchDifficulty(reference: readonly Difficulty[], tier: readonly Difficulty[]): MeasureMatch[] {
  return DIFFICULTY_MEASURES.map((measure) => {
    const theirs = reference.map((item) => item[measure]).sort((a, b) => a - b);
    const ours = tier.map((item) => item[measure]);
    const [least, most] = extent(theirs);
    const overlap = ours.filter((value) => value >= least && value <= most).length / ours.length;
    const { p } = mannWhitneyU(theirs, ours);
    const matched = p > 0.05 && overlap >= 0.9;
    return { measure, reference: summary(theirs), tier: summary(ours), overlap, p, matched };
  });
}
