import { CONTRASTS, type Condition, type Contrast } from "../../ablation/catalog.js";
import { present } from "../../base/collections.js";
import type { Pairing } from "../../base/vocabulary.js";
import type { Hypothesis } from "../../plan/schema.js";
import type { Method } from "../../scoring/measure.js";
import { methodOf, termsOf } from "../../scoring/score-call.js";
import { contrastGrid } from "../floor/contrast.js";
import { fromChoice, fromMeasure, type NumberSource, together } from "../number-source.js";
import { excessOf } from "../recall/signs.js";
import { signsOn } from "../recall/tier-signs.js";
import type { ArmScores, Cases } from "../scores/arm-scores.js";
import { atLevels, itemMeans, itemSlopes, mapGrid, minus, ofItems } from "../scores/grid.js";
import {
  type ArmCondition,
  commonLevels,
  namingBy,
  pairingFor,
  plannedGains,
  type ScoredTier,
  scoresOf,
  subsetItems,
} from "../scores/scored-tier.js";
import { runThatScores, type Study } from "../study.js";
import type { Samples } from "./deciding-tests.js";

/** One measure's part in a hypothesis. Only a hypothesis on a combined measure has several. */
interface Term {
  method: Method;
  range: number;
  /** The hypothesis's tiers, in its order, from the run that this measure scores. */
  tiers: ScoredTier[];
}

/** A hypothesis with the scores that it is about. Its own `method` and `tiers` are those of its first term. */
export interface HypothesisData extends Term {
  hypothesis: Hypothesis;
  terms: Term[];
  source: NumberSource;
}

/** Names the first run that a hypothesis needs and that is not finished, to start a sentence. */
export function unfinishedRun(study: Study, { measure, run }: Hypothesis): string | undefined {
  if (!runThatScores(study, "refine", run)) return `The run ${run}`;
  const waiting = termsOf(measure).find((term) => !runThatScores(study, term.measure.runKind, run));
  return waiting && `The ${waiting.measure.runKind} run of ${run}`;
}

/** For a hypothesis whose runs are finished. It is decided under the first pairing that all its tiers allow. */
export function dataOf(study: Study, hypothesis: Hypothesis, otherPairing?: Pairing): HypothesisData {
  const { subset } = hypothesis;
  const terms = termsOf(hypothesis.measure).map(({ measure, range }) => {
    const measured = present(runThatScores(study, measure.runKind, hypothesis.run));
    const tiers = hypothesis.tiers.map((name) => present(measured.tiers.find((tier) => tier.name === name)));
    const pairing = otherPairing ?? pairingFor(study.plan.analysis.pairings, tiers);
    const method = methodOf(measure, { ...hypothesis, pairing, metric: study.metric });
    return {
      method,
      range,
      tiers,
      source: together(measured.source, fromMeasure(study, measured.refined, measure, method)),
    };
  });
  const chosen = fromChoice(study, ({ subsets }) => subset === undefined || subsets[subset]);
  return { ...present(terms[0]), hypothesis, terms, source: together(chosen, ...terms.map(({ source }) => source)) };
}

export const isAblation = (contrast: Hypothesis["contrast"]): contrast is Contrast => contrast in CONTRASTS;

/** The refiner under each condition that a hypothesis looks at. */
export function armsIn({ refiner, contrast, measure }: Hypothesis): ArmCondition[] {
  if (measure === "recall") return [{ arm: refiner, condition: "twin" }];
  const conditions: readonly Condition[] = isAblation(contrast) ? CONTRASTS[contrast] : ["intact"];
  return conditions.map((condition) => ({ arm: refiner, condition }));
}

/** One term's scores for each of `arms` on each tier. */
export function scoresIn({ method, tiers }: Term, arms: readonly ArmCondition[]): ArmScores[] {
  return tiers.flatMap((tier) => arms.map((arm) => scoresOf(tier, { ...arm, ...method })));
}

/** The values that a hypothesis's tests are given: one for each item of each of its tiers. */
export function samplesOf(
  { plan, metric }: Study,
  { hypothesis, terms, tiers }: HypothesisData,
  cases?: Cases,
  gains = plannedGains,
): Samples {
  const { contrast, subset } = hypothesis;
  return tiers.map((tier, index) => {
    if (hypothesis.measure === "recall") {
      const ids = subset && subsetItems(present(plan.subsets[subset]), tier);
      const items = signsOn(tier, hypothesis.refiner, commonLevels(tiers)).filter(({ id }) => !ids || ids.has(id));
      return items.map(({ reverts, collapses }) => excessOf(reverts) + excessOf(collapses));
    }
    const effects = terms.map(({ method, range, tiers: ofTerm }) => {
      const scored = present(ofTerm[index]);
      const effect =
        method.pairing && isAblation(contrast)
          ? contrastGrid(scored, { ...namingBy(method.pairing, metric), arm: hypothesis.refiner, contrast }, cases)
          : armsIn(hypothesis)
              .map((arm) => gains(scored, { ...arm, ...method }, cases))
              .reduce(minus);
      return mapGrid(effect, (gain) => gain / range);
    });
    const effect = atLevels(effects.reduce(minus), commonLevels(tiers));
    const chosen = subset ? ofItems(effect, subsetItems(present(plan.subsets[subset]), tier)) : effect;
    return contrast === "trend" ? itemSlopes(chosen) : itemMeans(chosen);
  });
}
