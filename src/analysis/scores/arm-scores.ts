import { groupBy } from "../../base/collections.js";
import type { Plan } from "../../plan/schema.js";
import type { Cell } from "../../run/evidence/evidence.js";
import type { CallToScore, Method, Score } from "../../scoring/measure.js";
import type { FailedCalls } from "./failed-calls.js";
import { type Grid, gridOf } from "./grid.js";

/** One call, or one text of the raw arm, with its scores in one run. */
export interface ScoredCall extends CallToScore {
  cell: Cell;
  scores: Score[];
}

/** The scores of one arm under one condition, by one method. */
export interface ArmScores extends FailedCalls {
  /** The scores that the plan counts. Under `failures: complete-case` these are the same as `complete`. */
  counted: Grid;
  /** The scores without those that stand in for failed calls. */
  complete: Grid;
  /** How many calls the judge or the instrument gave no value. */
  unscored: number;
}

export const NO_SCORES: ArmScores = { counted: new Map(), complete: new Map(), calls: 0, failed: 0, unscored: 0 };

export const methodKey = ({ measure, pairing, metric }: Method): string =>
  `${measure}/${pairing ?? ""}/${metric ?? ""}`;

/** Gathers the scores of some calls of one arm and condition, under the key of each method. */
export function aggregateScores({ analysis }: Plan, calls: readonly ScoredCall[]): Map<string, ArmScores> {
  const all = calls.flatMap(({ cell: { item, level }, answer, scores }) =>
    scores.map((score) => ({ item, level, score, failed: score.standIn || answer.kind === "none" })),
  );
  const aggregates = new Map<string, ArmScores>();
  for (const [key, scores] of groupBy(all, ({ score }) => methodKey(score))) {
    const own = scores.filter(({ score }) => !score.standIn);
    const complete = gridOf(scores, ({ score }) => (score.standIn ? null : score.value));
    const countsStandIns = analysis.failures === "zero-gain" && own.length < scores.length;
    aggregates.set(key, {
      counted: countsStandIns ? gridOf(scores, ({ score }) => score.value) : complete,
      complete,
      calls: scores.length,
      failed: scores.filter(({ failed }) => failed).length,
      unscored: own.filter(({ score }) => score.value === null).length,
    });
  }
  return aggregates;
}

/** One method's scores over some of an arm's calls. */
export const scoresAmong = (plan: Plan, calls: readonly ScoredCall[], method: Method): ArmScores =>
  aggregateScores(plan, calls).get(methodKey(method)) ?? NO_SCORES;
