import { groupBy } from "../../base/collections.js";
import { DIMENSIONS, RAW_ARM } from "../../base/vocabulary.js";
import { cellId } from "../../run/evidence/evidence.js";
import { spearman } from "../../stats/spearman.js";
import { meanOf } from "../estimates.js";
import { fromRuns } from "../number-source.js";
import type { Row, Rows } from "../row.js";
import { runsOfKind, type Study } from "../study.js";

/** How two series of scores for the same functions agree. */
function agreement(scores: readonly (readonly [number, number])[]): Row<"retest">["values"] {
  const [x, y] = [scores.map(([first]) => first), scores.map(([, second]) => second)];
  return {
    spearman: scores.length > 1 ? spearman(x, y).statistic : null,
    "mean-abs-difference": meanOf(scores.map(([first, second]) => Math.abs(first - second))),
  };
}

export function* judgeCalibration(study: Study): Rows<"calibration"> {
  for (const run of runsOfKind(study, "ratings")) {
    const judged = runsOfKind(study, "judge").find(({ name }) => name === run.of);
    if (!judged) continue;
    const judgeScores = new Map(judged.ratings.map((rating) => [cellId(rating), rating.scores]));
    const rated = run.ratings.flatMap((rating) => {
      const judge = judgeScores.get(cellId(rating));
      return judge && !rating.retest ? [{ ...rating, judge }] : [];
    });
    const pairs = [...groupBy(rated, ({ pair }) => pair).values()].flatMap((sides) => {
      const raw = sides.find(({ arm }) => arm === RAW_ARM);
      const refined = sides.find(({ arm }) => arm !== RAW_ARM);
      return raw && refined ? [{ raw, refined }] : [];
    });
    for (const tier of Object.keys(study.plan.tiers)) {
      const here = pairs.filter(({ raw }) => raw.tier === tier);
      for (const dimension of here.length > 0 ? DIMENSIONS : []) {
        const average = (side: "raw" | "refined", by: "scores" | "judge"): number =>
          meanOf(here.map((pair) => pair[side][by][dimension])) ?? Number.NaN;
        const gap = (by: "scores" | "judge"): number => average("refined", by) - average("raw", by);
        const functions = here.flatMap(({ raw, refined }) => [raw, refined]);
        yield {
          place: { run: run.name, tier, dimension },
          source: fromRuns(run, judged),
          n: here.length,
          values: {
            "human-raw": average("raw", "scores"),
            "human-refined": average("refined", "scores"),
            "human-gap": gap("scores"),
            "judge-raw": average("raw", "judge"),
            "judge-refined": average("refined", "judge"),
            "judge-gap": gap("judge"),
            "gap-ratio": gap("judge") / gap("scores"),
            ...agreement(functions.map(({ scores, judge }) => [scores[dimension], judge[dimension]])),
          },
        };
      }
    }
  }
}

export function* testRetest(study: Study): Rows<"retest"> {
  for (const run of runsOfKind(study, "ratings")) {
    const firsts = new Map(run.ratings.filter(({ retest }) => !retest).map((it) => [cellId(it), it.scores]));
    const scores = run.ratings.flatMap((rating) => {
      const first = rating.retest ? firsts.get(cellId(rating)) : undefined;
      return first ? DIMENSIONS.map((dimension) => [first[dimension], rating.scores[dimension]] as const) : [];
    });
    const exact = meanOf(scores.map(([first, second]) => Number(first === second)));
    yield {
      place: { run: run.name },
      source: fromRuns(run),
      n: scores.length,
      values: { ...agreement(scores), exact },
    };
  }
}
