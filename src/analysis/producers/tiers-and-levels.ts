import { mean, median, sum } from "simple-statistics";
import type { Level, Pairing } from "../../base/vocabulary.js";
import { LIST_SEPARATOR, type Place } from "../../numbers/keys.js";
import { measuresOf, methodOf } from "../../scoring/score-call.js";
import { holm } from "../../stats/holm.js";
import { kruskalWallis } from "../../stats/kruskal-wallis.js";
import { mannWhitneyU } from "../../stats/mann-whitney.js";
import { type Spread, unpairedMde } from "../../stats/power.js";
import { wilcoxonSignedRank } from "../../stats/signed-rank.js";
import { gapInterval, sdOf } from "../estimates.js";
import { effectsOf, steps } from "../hypotheses/deciding-tests.js";
import { fromMeasure, fromPrimary, fromSetting, type NumberSource, together } from "../number-source.js";
import { ends, intervalValues, pairedValues, producerOf } from "../row.js";
import { atLevels, itemMeans, itemSlopes } from "../scores/grid.js";
import { commonLevels, namingBy, pairingFor, plannedGains } from "../scores/scored-tier.js";
import type { Study } from "../study.js";
import { yesOrNo } from "../wording.js";

interface TierGains {
  place: Place<"tier-test">;
  source: NumberSource;
  /** The levels and the pairing that all the tiers have. */
  levels: Level[];
  pairing: Pairing;
  tiers: { name: string; gains: number[] }[];
}

/** Each refiner's intact gains, tier by tier in the plan's order, where two tiers or more can be compared. */
function* tierGains(study: Study): Generator<TierGains> {
  const order = Object.keys(study.plan.tiers);
  for (const run of study.refineRuns.filter(({ spec }) => spec.conditions.includes("intact"))) {
    const levels = commonLevels(run.tiers);
    const pairing = pairingFor(study.plan.analysis.pairings, run.tiers);
    for (const refiner of run.spec.refiners) {
      const query = { ...namingBy(pairing, study.metric), arm: refiner, condition: "intact" } as const;
      const tiers = run.tiers
        .toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name))
        .map((tier) => ({ name: tier.name, gains: itemMeans(atLevels(plannedGains(tier, query), levels)) }))
        .filter(({ gains }) => gains.length > 0);
      if (tiers.length < 2) continue;
      yield {
        place: { run: run.name, refiner },
        source: together(fromPrimary(study, run, query), fromSetting(study, "baseline")),
        levels,
        pairing,
        tiers,
      };
    }
  }
}

export const gainByTier = producerOf("tier-gain", function* (study) {
  for (const { place, source, tiers } of tierGains(study)) {
    for (const { name, gains } of tiers) {
      const values = { mean: mean(gains), ...intervalValues(study, gains), sd: sdOf(gains), median: median(gains) };
      yield { place: { ...place, tier: name }, source, n: gains.length, values };
    }
  }
});

export const tiersCompared = producerOf("tier-test", function* (study) {
  for (const { place, source, levels, pairing, tiers } of tierGains(study)) {
    const samples = tiers.map(({ gains }) => gains);
    const { statistic: h, p } = kruskalWallis(samples);
    const ordered = yesOrNo(effectsOf(samples).every((fall) => fall > 0));
    const n = sum(samples.map(({ length }) => length));
    yield { place, source, n, values: { levels: levels.join(LIST_SEPARATOR), pairing, ordered, h, p } };
  }
});

export const tierSteps = producerOf("tier-step", function* (study) {
  for (const { place, source, tiers } of tierGains(study)) {
    const tested = steps(tiers).map(([tier, next]) => ({ tier, next, ...mannWhitneyU(tier.gains, next.gains) }));
    const adjusted = holm(tested.map(({ p }) => p));
    for (const [index, { tier, next, statistic, p }] of tested.entries()) {
      const spread = (gains: number[]): Spread => ({ sd: sdOf(gains) ?? 0, n: gains.length });
      const mde = unpairedMde(spread(tier.gains), spread(next.gains), study.plan.analysis.alpha);
      yield {
        place: { ...place, tier: tier.name, next: next.name },
        source,
        n: tier.gains.length + next.gains.length,
        values: {
          estimate: mean(tier.gains) - mean(next.gains),
          ...ends(study, gapInterval(study.plan, tier.gains, next.gains)),
          u: statistic,
          p,
          "p-holm": adjusted[index],
          mde: { value: mde || null, source: fromSetting(study, "alpha") },
        },
      };
    }
  }
});

export const levelTrends = producerOf("trend", function* (study) {
  for (const { run, refined, tiers, source } of study.measuredRuns) {
    for (const measure of measuresOf(run.kind)) {
      for (const refiner of refined.spec.refiners) {
        const trends = tiers.flatMap((tier) => {
          const method = methodOf(measure, { pairing: tier.pairing, metric: study.metric, dimension: "overall" });
          const slopes = itemSlopes(plannedGains(tier, { arm: refiner, condition: "intact", ...method }));
          return slopes.length > 0 ? [{ tier, method, slopes }] : [];
        });
        const adjusted = holm(trends.map(({ slopes }) => wilcoxonSignedRank(slopes).p));
        for (const [index, { tier, method, slopes }] of trends.entries()) {
          yield {
            place: { run: run.name, refiner, tier: tier.name, measure: measure.name },
            source: together(source, fromMeasure(study, refined, measure, method)),
            n: slopes.length,
            values: { ...pairedValues(study, slopes), "p-holm": adjusted[index] },
          };
        }
      }
    }
  }
});
