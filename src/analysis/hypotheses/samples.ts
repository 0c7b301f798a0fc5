import { match } from "ts-pattern";
import { CONTRASTS, type Condition, type Contrast } from "../../ablation/catalog.js";
import { present } from "../../base/collections.js";
import type { Level, Pairing } from "../../base/vocabulary.js";
import type { Hypothesis } from "../../plan/schema.js";
import type { ExecuteRun, JudgeRun } from "../../run/evidence/evidence.js";
import { atLevels, type Grid, itemMeans, itemSlopes, mapGrid, minus, ofItems } from "../scores/grid.js";
import type { ScoredTier, TierDesign } from "../scores/scored-tier.js";
import { correctnessScores, gainOver, readabilityScores, subsetItems } from "../scores/series.js";
import type { ScoredRun, Study } from "../study.js";
import type { Samples } from "./deciding-tests.js";

/** The width of the judge's scale, from 1 to 5. */
const RUBRIC_RANGE = 4;

/** The finished runs that a hypothesis is about. */
export interface Subject {
  hypothesis: Hypothesis;
  run: ScoredRun;
  tiers: ScoredTier[];
  judged: JudgeRun | undefined;
  executed: ExecuteRun | undefined;
}

export function commonLevels(tiers: readonly TierDesign[]): Level[] {
  return (tiers[0]?.levels ?? []).filter((level) => tiers.every(({ levels }) => levels.includes(level)));
}

export const isAblation = (contrast: Hypothesis["contrast"]): contrast is Contrast => contrast in CONTRASTS;

export function conditionsOf({ contrast }: Hypothesis): readonly Condition[] {
  return isAblation(contrast) ? CONTRASTS[contrast] : ["intact"];
}

/** The values that a hypothesis's tests are given: one for each item of each of its tiers. */
export function samplesOf(study: Study, subject: Subject, pairing: Pairing, completeCase?: boolean): Samples {
  const { hypothesis, tiers, judged, executed } = subject;
  const { refiner: arm, dimension, instrument, contrast, subset } = hypothesis;

  const gainsOf = (tier: ScoredTier, condition: Condition): Grid => {
    const here = { arm, tier: tier.name, condition };
    const readability = () => gainOver((it) => readabilityScores(study.plan, present(judged), dimension, it), here);
    const correctness = () => gainOver((it) => correctnessScores(present(executed), instrument, it), here);
    return match(hypothesis.measure)
      .with("naming", () => tier.gains({ arm, condition, pairing, metric: study.metric }, completeCase))
      .with("readability", readability)
      .with("correctness", correctness)
      .with("divergence", () =>
        minus(
          mapGrid(readability(), (gain) => gain / RUBRIC_RANGE),
          correctness(),
        ),
      )
      .exhaustive();
  };

  return tiers.map((tier) => {
    const effect = conditionsOf(hypothesis)
      .map((condition) => gainsOf(tier, condition))
      .reduce((first, second) => minus(first, second));
    const shared = atLevels(effect, commonLevels(tiers));
    const chosen = subset ? ofItems(shared, subsetItems(present(study.plan.subsets[subset]), tier)) : shared;
    return contrast === "trend" ? itemSlopes(chosen) : itemMeans(chosen);
  });
}
