import { measuresOf, methodOf } from "../../scoring/score-call.js";
import { holm } from "../../stats/holm.js";
import { wilcoxonSignedRank } from "../../stats/signed-rank.js";
import { fromMeasure, together } from "../number-source.js";
import { pairedValues, type Rows } from "../row.js";
import { itemSlopes } from "../scores/grid.js";
import { gainsOf } from "../scores/scored-tier.js";
import type { Study } from "../study.js";

export function* levelTrends(study: Study): Rows<"trend"> {
  for (const { run, refined, tiers, source } of study.measuredRuns) {
    for (const measure of measuresOf(run.kind)) {
      for (const refiner of refined.spec.refiners) {
        const trends = tiers.flatMap((tier) => {
          const method = methodOf(measure, { pairing: tier.pairing, metric: study.metric, dimension: "overall" });
          const slopes = itemSlopes(gainsOf(tier, { arm: refiner, condition: "intact", ...method }));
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
}
