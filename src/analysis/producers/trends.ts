import { holm } from "../../stats/holm.js";
import { wilcoxonSignedRank } from "../../stats/signed-rank.js";
import { pairedValues, type Rows } from "../row.js";
import { type Grid, itemSlopes } from "../scores/grid.js";
import type { ScoredTier } from "../scores/scored-tier.js";
import { correctnessScores, gainOver, readabilityScores } from "../scores/series.js";
import { followers, fromPrimary, fromSetting, type ScoredRun, type Source, type Study, together } from "../study.js";

interface Measured {
  name: string;
  measure: string;
  refined: ScoredRun;
  read(arm: string, tier: ScoredTier): { gains: Grid; source: Source };
}

function* measured(study: Study): Generator<Measured> {
  const intact = (arm: string, { name }: ScoredTier) => ({ arm, tier: name, condition: "intact" }) as const;
  for (const refined of study.refineRuns) {
    const read: Measured["read"] = (arm, tier) => ({
      gains: tier.gains({ arm, condition: "intact", pairing: tier.pairing, metric: study.metric }),
      source: fromPrimary(study, refined, tier.pairing),
    });
    yield { name: refined.name, measure: "naming", refined, read };
  }
  for (const { run, refined, source } of followers(study, "judge")) {
    const read: Measured["read"] = (arm, tier) => ({
      gains: gainOver((it) => readabilityScores(study.plan, run, "overall", it), intact(arm, tier)),
      source: together(source, fromSetting(study, "failures")),
    });
    yield { name: run.name, measure: "readability", refined, read };
  }
  for (const { run, refined, source } of followers(study, "execute")) {
    const read: Measured["read"] = (arm, tier) => ({
      gains: gainOver((it) => correctnessScores(run, undefined, it), intact(arm, tier)),
      source,
    });
    yield { name: run.name, measure: "correctness", refined, read };
  }
}

export function* levelTrends(study: Study): Rows<"trend"> {
  for (const { name, measure, refined, read } of measured(study)) {
    for (const refiner of refined.spec.refiners) {
      const tiers = refined.tiers
        .map((tier) => ({ tier: tier.name, ...read(refiner, tier) }))
        .map((tier) => ({ ...tier, slopes: itemSlopes(tier.gains) }))
        .filter(({ slopes }) => slopes.length > 0);
      const adjusted = holm(tiers.map(({ slopes }) => wilcoxonSignedRank(slopes).p));
      for (const [index, { tier, slopes, source }] of tiers.entries()) {
        const values = { ...pairedValues(study, slopes), "p-holm": adjusted[index] };
        yield { place: { run: name, refiner, tier, measure }, source, n: slopes.length, values };
      }
    }
  }
}
