import { DIMENSIONS, RAW_ARM } from "../../base/vocabulary.js";
import { ALL } from "../../numbers/keys.js";
import { cellId } from "../../run/evidence/evidence.js";
import { meanOf } from "../estimates.js";
import { fromSetting, together } from "../number-source.js";
import { gainValues, intervalValues, meanValue, type Rows, tally } from "../row.js";
import { aggregateScores, methodKey, NO_SCORES } from "../scores/arm-scores.js";
import { atLevels, itemMeans } from "../scores/grid.js";
import { callsOf, gainsOf, scoresOf } from "../scores/scored-tier.js";
import { measuredArms, runThatScores, type Study } from "../study.js";

export function* judgeScores(study: Study): Rows<"readability"> {
  for (const { refined, source, tier, arm, place } of measuredArms(study, "judge")) {
    const executed = runThatScores(study, "execute", refined.name);
    const executions = executed?.tiers.flatMap((it) => (it.name === tier.name ? callsOf(it, arm) : [])) ?? [];
    const passed = new Set(executions.filter(({ execution }) => execution?.passed).map(({ cell }) => cellId(cell)));
    const ofPassing = aggregateScores(
      study.plan,
      callsOf(tier, arm).filter(({ cell }) => passed.has(cellId(cell))),
    );
    for (const dimension of DIMENSIONS) {
      const query = { ...arm, measure: "readability", metric: dimension };
      const gains = arm.arm === RAW_ARM ? undefined : gainsOf(tier, query);
      const gated = (ofPassing.get(methodKey(query)) ?? NO_SCORES).complete;
      const singleLevels = arm.condition === "intact" && dimension === "overall" ? tier.levels : [];
      for (const level of [ALL, ...singleLevels]) {
        const levels = level === ALL ? tier.levels : [level];
        const scores = itemMeans(atLevels(scoresOf(tier, query).counted, levels));
        yield {
          place: { ...place, level, dimension },
          source: together(source, fromSetting(study, "failures")),
          n: scores.length,
          values: {
            score: meanOf(scores),
            ...intervalValues(study, scores),
            ...(gains && gainValues(study, itemMeans(atLevels(gains, levels)))),
            gated:
              executed && executions.length > 0
                ? { ...meanValue(itemMeans(atLevels(gated, levels))), source: executed.source }
                : undefined,
          },
        };
      }
    }
  }
}

export function* judgingOutcomes(study: Study): Rows<"judging"> {
  for (const { source, tier, arm, place } of measuredArms(study, "judge")) {
    const calls = callsOf(tier, arm);
    const kinds = ["rated", "nothing-to-rate", "invalid-reply"] as const;
    yield {
      place,
      source,
      n: calls.length,
      values: tally(calls, kinds, ({ rating }, kind) => rating?.outcome === kind),
    };
  }
}
