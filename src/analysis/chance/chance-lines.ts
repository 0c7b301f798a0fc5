import { mean } from "simple-statistics";
import { groupBy, present } from "../../base/collections.js";
import { seededRandom } from "../../base/random.js";
import type { Level, Metric } from "../../base/vocabulary.js";
import { variablesOf } from "../../corpus/item.js";
import type { Plan } from "../../plan/schema.js";
import { type PositionedName, withPositions } from "../../scoring/pairing/slot.js";
import type { Similarities } from "../../scoring/similarity.js";
import { withoutNoise } from "../../stats/ranks.js";
import { isAmong, methodKey, type ScoredCall, scoreBy } from "../scores/arm-scores.js";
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
import { addThingChance, decoysFor, resampleDecoys, scoreDecoys } from "./decoy-null.js";
import { drawPartners, permutationNulls } from "./permutation-null.js";

/** A tier of a refine run, with what its names score against the sources of other items. Each score has its `chance`. */
export interface TierWithChance extends ScoredTier {
  /** For each arm: its mean score in each resample of the null. Read it through `chanceOf`. */
  chance: Map<string, Float64Array>;
  /** The same for the source's own names. */
  truthChance: Map<Metric, Float64Array>;
}

const chanceKey = (query: NamingQuery, level?: Level): string => [armKey(query), methodKey(query), level].join("/");

/** The calls that the plan counts: for each item of the tier, by level. */
function callsByItem(tier: ScoredTier, query: NamingQuery, level?: Level): ScoredCall[][][] {
  const calls = callsOf(tier, query).filter((call) => {
    const score = scoreBy(call, query);
    return call.cell.level === (level ?? call.cell.level) && score && isAmong(score, "counted", tier.analysis);
  });
  const byItem = groupBy(calls, ({ cell }) => cell.item);
  return tier.items.map(({ id }) => [...groupBy(byItem.get(id) ?? [], ({ cell }) => cell.level).values()]);
}

/** Adds the null of each arm under every pairing and metric. An intact arm also gets its primary one at each level. */
export function withChance(
  plan: Plan,
  tier: ScoredTier,
  arms: readonly ArmCondition[],
  similarities: Similarities,
): TierWithChance {
  const { pairings, metrics, permutations } = plan.analysis;
  const truths = tier.items.map(variablesOf);
  const partners = drawPartners(truths.length, permutations, seededRandom(plan.seed, "null", tier.name));
  const chance = new Map<string, Float64Array>();
  const truthChance = new Map<Metric, Float64Array>();
  const levelsFor = ({ condition, pairing, metric }: NamingQuery): (Level | undefined)[] =>
    condition === "intact" && pairing === tier.pairing && metric === metrics[0]
      ? [undefined, ...tier.levels]
      : [undefined];

  for (const [metric, similarity] of similarities) {
    const nullOf = permutationNulls(truths, partners, similarity);
    truthChance.set(metric, nullOf(truths.map((names) => [[withPositions(names)]])).means);
    const positional = pairings.filter((pairing) => pairing !== "match");
    for (const query of arms.flatMap((arm) =>
      positional.map((pairing) => ({ ...arm, ...namingBy(pairing, metric) })),
    )) {
      for (const level of levelsFor(query)) {
        const byItem = callsByItem(tier, query, level);
        const namesIn = ({ names }: ScoredCall): PositionedName[] => {
          const { pairs, surplus } = present(names.paired[query.pairing]);
          return [...pairs, ...surplus];
        };
        const { means, calls } = nullOf(byItem.map((levels) => levels.map((atLevel) => atLevel.map(namesIn))));
        chance.set(chanceKey(query, level), means);
        for (const [at, call] of byItem.flat(2).entries()) {
          const value = calls[at];
          if (!Number.isNaN(value))
            Object.assign(present(scoreBy(call, query)), { chance: value, fallbackChance: value });
        }
      }
    }
  }

  if (pairings.includes("match")) {
    const decoys = decoysFor(truths, permutations, seededRandom(plan.seed, "decoys", tier.name));
    const indexOf = new Map(tier.items.map(({ id }, index) => [id, index]));
    for (const arm of arms) {
      const scored = new Map(
        callsOf(tier, arm).map((call) => [
          call,
          scoreDecoys(call, decoys.lists[present(indexOf.get(call.cell.item))] ?? [], similarities),
        ]),
      );
      for (const query of metrics.map((metric) => ({ ...arm, ...namingBy("match", metric) }))) {
        const valuesOf = (call: ScoredCall): Float64Array | undefined => scored.get(call)?.get(query.metric)?.inPlace;
        for (const level of levelsFor(query)) {
          const byItem = callsByItem(tier, query, level).map((levels) =>
            levels.map((calls) => calls.flatMap((call) => valuesOf(call) ?? [])),
          );
          chance.set(chanceKey(query, level), resampleDecoys(byItem, decoys));
        }
        for (const [call, byMetric] of scored) {
          const [score, values] = [scoreBy(call, query), byMetric.get(query.metric)];
          if (score && values)
            Object.assign(score, { chance: mean([...values.inPlace]), fallbackChance: values.anywhere });
        }
      }
    }
  }
  addThingChance(plan, tier, arms);
  return { ...tier, chance, truthChance };
}

export function chanceOf({ chance }: TierWithChance, query: NamingQuery, level?: Level): Float64Array {
  return present(chance.get(chanceKey(query, level)), "a permutation null");
}

/** The one-sided permutation p of an arm's score. Null when there is no score or no other item. */
export function chanceP(tier: TierWithChance, query: NamingQuery): number | null {
  const scores = itemMeans(scoresOf(tier, query).counted);
  const means = chanceOf(tier, query);
  if (scores.length === 0 || means.length === 0) return null;
  const observed = mean(scores);
  return (1 + means.filter((chance) => withoutNoise(chance - observed) >= 0).length) / (1 + means.length);
}
