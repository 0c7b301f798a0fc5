import { mean } from "simple-statistics";
import { groupBy, present } from "../../base/collections.js";
import { seededRandom } from "../../base/random.js";
import type { Level, Metric } from "../../base/vocabulary.js";
import type { Plan } from "../../plan/schema.js";
import { withPositions } from "../../scoring/pairing/slot.js";
import type { Similarities } from "../../scoring/similarity.js";
import { withoutNoise } from "../../stats/ranks.js";
import { methodKey } from "../scores/arm-scores.js";
import { itemMeans } from "../scores/grid.js";
import {
  type ArmCondition,
  armKey,
  callsOf,
  type NamingQuery,
  namingBy,
  type ScoredTier,
  scoresOf,
} from "../scores/scored-tier.js";
import { drawPartners, type ItemNames, type PermutationNull, permutationNulls } from "./permutation-null.js";

/** A tier of a refine run, with what its names score against the sources of other items. */
export interface TierWithChance extends ScoredTier {
  /** Of each arm. Read it through `chanceOf`. */
  chance: Map<string, PermutationNull>;
  /** Of the source's own names. */
  truthChance: Map<Metric, PermutationNull>;
}

const chanceKey = (query: NamingQuery, level?: Level): string => [armKey(query), methodKey(query), level].join("/");

function namesByItem({ analysis }: Plan, tier: ScoredTier, query: NamingQuery, level?: Level): ItemNames[] {
  const calls = callsOf(tier, query)
    .map(({ cell, names }) => ({ cell, names: present(names[query.pairing]) }))
    .filter(
      ({ cell, names }) =>
        cell.level === (level ?? cell.level) && (names.answered || analysis.failures === "zero-gain"),
    );
  const byItem = groupBy(calls, ({ cell }) => cell.item);
  return tier.items.map(({ id }) =>
    [...groupBy(byItem.get(id) ?? [], ({ cell }) => cell.level).values()].map((atLevel) =>
      atLevel.map(({ names }) => [...names.pairs, ...names.surplus]),
    ),
  );
}

/** Adds the null of each arm under every pairing and metric. An intact arm also gets its primary one at each level. */
export function withChance(
  plan: Plan,
  tier: ScoredTier,
  arms: readonly ArmCondition[],
  similarities: Similarities,
): TierWithChance {
  const { pairings, metrics, permutations } = plan.analysis;
  const truths = tier.items.map(({ variables }) => withPositions(variables));
  const partners = drawPartners(truths.length, permutations, seededRandom(plan.seed, "null", tier.name));
  const chance = new Map<string, PermutationNull>();
  const truthChance = new Map<Metric, PermutationNull>();
  for (const [metric, similarity] of similarities) {
    const nullOf = permutationNulls(truths, partners, similarity);
    truthChance.set(metric, nullOf(truths.map((names) => [[names]])));
    for (const query of arms.flatMap((arm) => pairings.map((pairing) => ({ ...arm, ...namingBy(pairing, metric) })))) {
      const byLevel = query.condition === "intact" && query.pairing === tier.pairing && metric === metrics[0];
      for (const level of [undefined, ...(byLevel ? tier.levels : [])]) {
        chance.set(chanceKey(query, level), nullOf(namesByItem(plan, tier, query, level)));
      }
    }
  }
  return { ...tier, chance, truthChance };
}

export function chanceOf({ chance }: TierWithChance, query: NamingQuery, level?: Level): PermutationNull {
  return present(chance.get(chanceKey(query, level)), "a permutation null");
}

/** The one-sided permutation p of an arm's score. Null when there is no score or no other item. */
export function chanceP(tier: TierWithChance, query: NamingQuery): number | null {
  const scores = itemMeans(scoresOf(tier, query).counted);
  const { means } = chanceOf(tier, query);
  if (scores.length === 0 || means.length === 0) return null;
  const observed = mean(scores);
  return (1 + means.filter((chance) => withoutNoise(chance - observed) >= 0).length) / (1 + means.length);
}

/** Each item's score minus its own mean under the null. */
export function marginsOverChance(tier: TierWithChance, query: NamingQuery): Map<string, number> {
  const scores = scoresOf(tier, query).counted;
  const { items } = chanceOf(tier, query);
  const margins = new Map<string, number>();
  for (const [index, { id }] of tier.items.entries()) {
    const row = scores.get(id);
    const chance = items[index] ?? Number.NaN;
    if (row && !Number.isNaN(chance)) margins.set(id, mean([...row.values()]) - chance);
  }
  return margins;
}
