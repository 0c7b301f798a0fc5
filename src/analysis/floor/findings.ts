import type { Contrast } from "../../ablation/catalog.js";
import type { Metric, Pairing } from "../../base/vocabulary.js";
import { holm } from "../../stats/holm.js";
import { wilcoxonSignedRank } from "../../stats/signed-rank.js";
import { itemMeans } from "../scores/grid.js";
import type { ScoredTier } from "../scores/scored-tier.js";
import { fromScores, fromSetting, type ScoredRun, type Source, type Study, together } from "../study.js";
import {
  blanksOf,
  type ContrastReading,
  chanceP,
  contrastGrid,
  contrastsOf,
  copyingNote,
  sidesOf,
} from "./contrast.js";
import { type FloorFacts, type FloorVerdict, floorVerdict } from "./floor-verdict.js";
import { sensitivityOf, storedChecks } from "./sensitivity.js";

/** One contrast on one tier, with its verdict. */
export interface Finding extends FloorFacts {
  tier: ScoredTier;
  contrast: Contrast;
  reading: ContrastReading;
  verdict: FloorVerdict;
  basis: string;
  verdictSource: Source;
}

/** A refiner's contrasts on all the tiers of a run. They are the family over which Holm's adjustment is made. */
export function floorOf(study: Study, run: ScoredRun, arm: string, pairing: Pairing, metric: Metric): Finding[] {
  const { analysis } = study.plan;
  const measured = run.tiers.flatMap((tier) => {
    const { sensitive, source } = sensitivityOf(study, tier, pairing, metric);
    const checks = storedChecks(study, tier.name);
    const settings = fromSetting(study, "alpha", "margin");
    return contrastsOf(run.spec.conditions).map((contrast) => {
      const reading = { arm, contrast, pairing, metric };
      const sides = sidesOf(reading);
      return {
        tier,
        contrast,
        reading,
        differences: itemMeans(contrastGrid(tier, reading)),
        complete: itemMeans(contrastGrid(tier, reading, true)),
        blanks: sides.map((side) => blanksOf(tier, side)),
        copying: copyingNote(sides.map((side) => [tier, side])),
        aboveChance: (chanceP(tier, sides[0]) ?? 1) < analysis.alpha,
        sensitive,
        negativeControlFailed: checks.some(({ name, status }) => name === "negative-control" && status === "fail"),
        verdictSource: together(fromScores(study, run, pairing, metric), settings, source),
      };
    });
  });
  const tested = measured.filter(({ differences }) => differences.length > 0);
  const adjusted = holm(tested.map(({ differences }) => wilcoxonSignedRank(differences).p));
  return measured.map((found) => {
    const facts = { ...found, adjustedP: adjusted[tested.indexOf(found)] ?? 1 };
    return { ...facts, ...floorVerdict(analysis, facts) };
  });
}
