import type { Condition } from "../../ablation/catalog.js";
import { groupBy, present } from "../../base/collections.js";
import { type Level, type Metric, type Pairing, RAW_ARM } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import type { Plan, Subset } from "../../plan/schema.js";
import type { Method } from "../../scoring/measure.js";
import type { PairedNames } from "../../scoring/pairing/paired-names.js";
import { type ArmScores, aggregateScores, methodKey, NO_SCORES, type ScoredCall } from "./arm-scores.js";
import { type Grid, minus } from "./grid.js";

export interface TierDesign {
  name: string;
  levels: Level[];
  items: Item[];
}

/** One tier of one refine, judge or execute run, with every call scored. */
export interface ScoredTier extends TierDesign {
  /** The primary pairing on this tier. */
  pairing: Pairing;
  /** By arm and condition. Read it through `callsOf`, `scoresOf` and `gainsOf`. */
  arms: Map<string, { calls: ScoredCall[]; scores: Map<string, ArmScores> }>;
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
  return { name, levels, items, pairing: pairingFor(plan.analysis.pairings, [tier]), arms };
}

export function callsOf({ arms }: ScoredTier, arm: ArmCondition): ScoredCall[] {
  return arms.get(armKey(arm))?.calls ?? [];
}

/** Each call's names under one of the plan's pairings. */
export function namesOf(tier: ScoredTier, query: ArmCondition & { pairing: Pairing }): PairedNames[] {
  return callsOf(tier, query).map(({ names }) => present(names[query.pairing]));
}

export function scoresOf({ arms }: ScoredTier, query: ScoreQuery): ArmScores {
  return arms.get(armKey(query))?.scores.get(methodKey(query)) ?? NO_SCORES;
}

/** Which of an arm's two grids to use: with failed calls as the plan counts them, or without them. */
export type Cases = "counted" | "complete";

/** The gain, by any measure: an arm's scores minus those of the decompiler's intact text. */
export function gainsOf(tier: ScoredTier, query: ScoreQuery, cases: Cases = "counted"): Grid {
  return minus(scoresOf(tier, query)[cases], scoresOf(tier, { ...query, ...RAW_INTACT }).counted);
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
