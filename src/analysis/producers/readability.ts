import { DIMENSIONS, RAW_ARM } from "../../base/vocabulary.js";
import { ALL } from "../../numbers/keys.js";
import { cellId } from "../../run/evidence/evidence.js";
import { meanOf } from "../estimates.js";
import { gainValues, intervalValues, meanValue, type Rows, tally } from "../row.js";
import { atLevels, gridOf, itemMeans } from "../scores/grid.js";
import { type Arm, cellsOf, gainOver, readabilityScores } from "../scores/series.js";
import { armsOf, followerOf, followers, fromRuns, fromSetting, type Study, together } from "../study.js";

function* judgedArms(study: Study) {
  for (const { run, refined, source } of followers(study, "judge")) {
    for (const { arm, condition } of armsOf(refined.spec)) {
      for (const { name, levels } of refined.tiers) {
        const here = { arm, tier: name, condition };
        yield { run, source, levels, here, ratings: cellsOf(run.ratings, here), place: { run: run.name, ...here } };
      }
    }
  }
}

export function* judgeScores(study: Study): Rows<"readability"> {
  for (const { run, source, levels, here, ratings, place } of judgedArms(study)) {
    const executed = followerOf(study, "execute", run.spec.of);
    const executions = cellsOf(executed?.executions ?? [], here);
    const passed = new Set(executions.filter((execution) => execution.passed).map(cellId));
    for (const dimension of DIMENSIONS) {
      const scoresOf = (arm: Arm) => readabilityScores(study.plan, run, dimension, arm);
      const all = scoresOf(here);
      const gains = here.arm === RAW_ARM ? undefined : gainOver(scoresOf, here);
      const gated = gridOf(ratings, (rating) => (passed.has(cellId(rating)) ? rating.scores?.[dimension] : undefined));
      const single = here.condition === "intact" && dimension === "overall" ? levels : [];
      for (const level of [ALL, ...single] as const) {
        const chosen = level === ALL ? levels : [level];
        const scores = itemMeans(atLevels(all, chosen));
        yield {
          place: { ...place, level, dimension },
          source: together(source, fromSetting(study, "failures")),
          n: scores.length,
          values: {
            score: meanOf(scores),
            ...intervalValues(study, scores),
            ...(gains && gainValues(study, itemMeans(atLevels(gains, chosen)))),
            gated:
              executed && executions.length > 0
                ? { ...meanValue(itemMeans(atLevels(gated, chosen))), source: fromRuns(executed) }
                : undefined,
          },
        };
      }
    }
  }
}

export function* judgingOutcomes(study: Study): Rows<"judging"> {
  for (const { source, ratings, place } of judgedArms(study)) {
    const kinds = ["rated", "nothing-to-rate", "invalid-reply"] as const;
    yield { place, source, n: ratings.length, values: tally(ratings, kinds, ({ outcome }, kind) => outcome === kind) };
  }
}
