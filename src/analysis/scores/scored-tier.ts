import type { Condition } from "../../ablation/catalog.js";
import { groupBy, present } from "../../base/collections.js";
import { type Level, type Metric, type Pairing, RAW_ARM } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import type { Plan, Subset } from "../../plan/schema.js";
import type { Method, Score } from "../../scoring/measure.js";
import type { PairedNames } from "../../scoring/pairing/paired-names.js";
import type { ItemSigns } from "../recall/signs.js";
import {
  type ArmScores,
  aggregateScores,
  type Cases,
  isAmong,
  methodKey,
  NO_SCORES,
  type ScoredCall,
  scoreBy,
  templatesOf,
} from "./arm-scores.js";
import { type Grid, gridOf, minus } from "./grid.js";

export interface TierDesign {
  name: string;
  levels: Level[];
  items: Item[];
}

/** One tier of one refine, judge or execute run, with every call scored. */
export interface ScoredTier extends TierDesign {
  analysis: Plan["analysis"];
  /** The primary pairing on this tier. */
  pairing: Pairing;
  /** By arm and condition. Read it through `callsOf`, `scoresOf` and `gainsOf`. */
  arms: Map<string, { calls: ScoredCall[]; scores: Map<string, ArmScores> }>;
  /** The signs of recall, for a tier whose replies are withheld. Read it through `signsOn`. */
  signs?: Map<string, ItemSigns[]>;
}

/** A refiner or the raw arm, under one condition. */
export interface ArmCondition {
  arm: string;
  condition: Condition;
}

export const RAW_INTACT: ArmCondition = { arm: RAW_ARM, condition: "intact" };

/** Says which of a tier's scores are meant. */
export type ScoreQuery = ArmCondition & Method;

export interface NamingMethod extends Method {
  pairing: Pairing;
  metric: Metric;
}

export type NamingQuery = ArmCondition & NamingMethod;

export const namingBy = (pairing: Pairing, metric: Metric): NamingMethod => ({ measure: "naming", pairing, metric });

/** Every pairing of the plan, with every metric. */
export function namingMethods({ analysis: { pairings, metrics } }: Plan): NamingMethod[] {
  return pairings.flatMap((pairing) => metrics.map((metric) => namingBy(pairing, metric)));
}

export const armKey = ({ arm, condition }: ArmCondition): string => `${arm}/${condition}`;

export function scoredTier(plan: Plan, tier: TierDesign, calls: readonly ScoredCall[]): ScoredTier {
  const arms: ScoredTier["arms"] = new Map();
  for (const [key, ofArm] of groupBy(calls, ({ cell }) => armKey(cell))) {
    arms.set(key, { calls: ofArm, scores: aggregateScores(plan, ofArm) });
  }
  const { name, levels, items } = tier;
  return { name, levels, items, analysis: plan.analysis, pairing: pairingFor(plan.analysis.pairings, [tier]), arms };
}

export function callsOf({ arms }: ScoredTier, arm: ArmCondition): ScoredCall[] {
  return arms.get(armKey(arm))?.calls ?? [];
}

/** Each call's names under one of the plan's pairings. */
export function namesOf(tier: ScoredTier, query: ArmCondition & { pairing: Pairing }): PairedNames[] {
  return callsOf(tier, query).map(({ names }) => present(names.paired[query.pairing]));
}

export function scoresOf({ arms }: ScoredTier, query: ScoreQuery): ArmScores {
  return arms.get(armKey(query))?.scores.get(methodKey(query)) ?? NO_SCORES;
}

/** One call's score, with its place in a grid. */
export interface PlacedScore {
  item: string;
  level: Level;
  templates?: string[];
  score: Score;
}

export function placedScores(tier: ScoredTier, query: ScoreQuery, cases: Cases): PlacedScore[] {
  return callsOf(tier, query).flatMap((call) => {
    const score = scoreBy(call, query);
    if (!score || !isAmong(score, cases, tier.analysis)) return [];
    const { item, level } = call.cell;
    return {
      item,
      level,
      templates: templatesOf(call.item),
      score: cases === "without-copies" ? { ...score, ...score.withoutCopies } : score,
    };
  });
}

/** An arm's scores minus those of the decompiler's intact text, by any measure. */
export function gainsOf(tier: ScoredTier, query: ScoreQuery, cases: Cases = "counted"): Grid {
  const scores =
    cases === "counted"
      ? scoresOf(tier, query).counted
      : gridOf(placedScores(tier, query, cases), ({ score }) => score.value);
  return minus(scores, scoresOf(tier, { ...query, ...RAW_INTACT }).counted);
}

/** An arm's naming scores minus its own chance line. */
export function marginsOf(tier: ScoredTier, query: ScoreQuery, cases: Cases = "counted"): Grid {
  return gridOf(placedScores(tier, query, cases), ({ score: { value, chance } }) =>
    value === null || chance === undefined ? null : value - chance,
  );
}

/** The gain as the plan defines it, for hypotheses and comparisons. Only names have a chance line. */
export function plannedGains(tier: ScoredTier, query: ScoreQuery, cases?: Cases): Grid {
  // Under `match` the decompiler's names score nothing, so any name at all would gain over them.
  const overChance = query.pairing === "match" || (query.pairing && tier.analysis.baseline === "chance");
  return (overChance ? marginsOf : gainsOf)(tier, query, cases);
}

/** The first of `pairings` that can be used on all these tiers, or else the first. Imported text has no sites. */
export function pairingFor(pairings: readonly Pairing[], tiers: readonly TierDesign[]): Pairing {
  const hasSites = ({ levels }: Item): boolean => Object.values(levels).some(({ sites }) => sites !== null);
  const usable = (pairing: Pairing): boolean => pairing !== "site" || tiers.every(({ items }) => items.some(hasSites));
  return pairings.find(usable) ?? present(pairings[0]);
}

export function commonLevels(tiers: readonly TierDesign[]): Level[] {
  return (tiers[0]?.levels ?? []).filter((level) => tiers.every(({ levels }) => levels.includes(level)));
}

/** The ids of a tier's items that a subset holds. */
export function subsetItems(subset: Subset, { name, items }: TierDesign): Set<string> {
  const ids = items.map(({ id }) => id);
  return new Set("first" in subset ? ids.slice(0, subset.first) : ids.filter((id) => subset.items[name]?.includes(id)));
}
