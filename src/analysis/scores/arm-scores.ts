import { type Item, variablesOf } from "../../corpus/item.js";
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
  /** The scores that the plan counts. */
  counted: Grid;
  /** How many calls the judge or the instrument gave no value. */
  unscored: number;
}

export const NO_SCORES: ArmScores = { counted: new Map(), calls: 0, failed: 0, unscored: 0 };

export const methodKey = ({ measure, pairing, metric }: Method): string =>
  `${measure}/${pairing ?? ""}/${metric ?? ""}`;

/**
 * The generator builds each function from a few dozen templates, which give the variables their names. So generated
 * items that share a name share a template, and a refiner tends to do equally well on both. Undefined for other items.
 */
export const templatesOf = (item: Item): string[] | undefined =>
  /^g\d{5}_/.test(item.id) ? variablesOf(item).map(({ name }) => name) : undefined;

/** A call's score by one method. Undefined if its item cannot be measured that way. */
export function scoreBy({ scores }: ScoredCall, { measure, pairing, metric }: Method): Score | undefined {
  return scores.find((score) => score.metric === metric && score.pairing === pairing && score.measure === measure);
}

/**
 * Which scores to use: those that the plan counts, only those of calls that did not fail, or the counted ones as
 * `unnamed: zero-gain` would have them.
 */
export type Cases = "counted" | "complete" | "without-copies";

export function isAmong({ standIn, echo }: Score, cases: Cases, { failures }: Plan["analysis"]): boolean {
  return cases === "complete" ? !standIn && !echo : !standIn || failures === "zero-gain";
}

/** Gathers the scores of some calls of one arm and condition, under the key of each method. */
export function aggregateScores({ analysis }: Plan, calls: readonly ScoredCall[]): Map<string, ArmScores> {
  const methods = new Map<string, Method>();
  for (const { scores } of calls) for (const score of scores) methods.set(methodKey(score), score);
  const aggregates = new Map<string, ArmScores>();
  for (const [key, method] of methods) {
    const scored = calls.flatMap((call) => {
      const score = scoreBy(call, method);
      return score
        ? {
            item: call.cell.item,
            level: call.cell.level,
            templates: templatesOf(call.item),
            score,
            answer: call.answer,
          }
        : [];
    });
    aggregates.set(key, {
      counted: gridOf(scored, ({ score }) => (isAmong(score, "counted", analysis) ? score.value : null)),
      calls: scored.length,
      failed: scored.filter(({ score, answer }) => score.standIn || score.echo || answer.kind === "none").length,
      unscored: scored.filter(({ score }) => !score.standIn && score.value === null).length,
    });
  }
  return aggregates;
}

/** One method's scores over some of an arm's calls. */
export const scoresAmong = (plan: Plan, calls: readonly ScoredCall[], method: Method): ArmScores =>
  aggregateScores(plan, calls).get(methodKey(method)) ?? NO_SCORES;
