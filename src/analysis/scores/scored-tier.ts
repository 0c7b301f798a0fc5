import type { Condition } from "../../ablation/catalog.js";
import { groupBy, present } from "../../base/collections.js";
import { allArguments, memoized } from "../../base/memoized.js";
import type { Progress } from "../../base/progress.js";
import { seededRandom } from "../../base/random.js";
import { type Level, type Metric, type Pairing, RAW_ARM } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import type { Plan } from "../../plan/schema.js";
import type { Call } from "../../run/evidence/evidence.js";
import { embed } from "../../scoring/embedder/embedder.js";
import { type Answer, readAnswers } from "../../scoring/pairing/paired-names.js";
import { type Named, truthOf } from "../../scoring/pairing/positions.js";
import { type Similarity, similarities } from "../../scoring/similarity.js";
import { drawPartners, type PermutationNull, permutationNulls } from "../chance/permutation-null.js";
import { type Grid, gridOf, minus } from "./grid.js";

export interface TierDesign {
  name: string;
  levels: Level[];
  items: Item[];
}

/** One arm under one condition, read through one pairing and one metric. */
export interface Reading {
  arm: string;
  condition: Condition;
  pairing: Pairing;
  metric: Metric;
}

/** One tier of one refine run, with every reply read. Results are computed when first asked for. */
export interface ScoredTier extends TierDesign {
  /** The primary pairing on this tier. */
  pairing: Pairing;
  similarity: Record<Metric, Similarity>;
  answers(arm: string, condition: Condition): Answer[];
  /** `completeCase` leaves out the calls that named nothing; by default the plan says whether to. */
  scores(reading: Reading, completeCase?: boolean): Grid;
  gains(reading: Reading, completeCase?: boolean): Grid;
  chance(reading: Reading, level?: Level): PermutationNull;
  /** The null of the source's own names. */
  truthChance(metric: Metric): PermutationNull;
}

/** The first of `pairings` that all these tiers allow, or else the first. Imported text has no sites. */
export function pairingFor(pairings: readonly Pairing[], tiers: readonly TierDesign[]): Pairing {
  const hasSites = ({ levels }: Item): boolean => Object.values(levels).some(({ sites }) => sites !== null);
  const allowed = (pairing: Pairing): boolean => pairing !== "site" || tiers.every(({ items }) => items.some(hasSites));
  return pairings.find(allowed) ?? present(pairings[0]);
}

/** The mean over a call's paired names. Undefined where the item has nothing to pair. */
export function scoreOf({ pairs }: Answer["pairings"][Pairing], similarity: Similarity): number | undefined {
  if (pairs.length === 0) return undefined;
  return pairs.reduce((total, { name, truth }) => total + similarity(name, truth), 0) / pairs.length;
}

function scoreTier(plan: Plan, tier: TierDesign, all: Answer[], similarity: ScoredTier["similarity"]): ScoredTier {
  const { pairings, permutations, failures } = plan.analysis;
  const byDefault = failures === "complete-case";
  const byArm = groupBy(all, ({ arm, condition }) => `${arm}/${condition}`);
  const answers = (arm: string, condition: Condition): Answer[] => byArm.get(`${arm}/${condition}`) ?? [];
  const counted = (arm: string, condition: Condition, pairing: Pairing, completeCase: boolean): Answer[] =>
    answers(arm, condition).filter((answer) => !completeCase || answer.pairings[pairing].answered);

  const scoresOf = memoized(
    allArguments,
    (arm: string, condition: Condition, pairing: Pairing, metric: Metric, complete: boolean) =>
      gridOf(counted(arm, condition, pairing, complete), (answer) =>
        scoreOf(answer.pairings[pairing], similarity[metric]),
      ),
  );
  const scores = ({ arm, condition, pairing, metric }: Reading, completeCase = byDefault): Grid =>
    scoresOf(arm, condition, pairing, metric, completeCase);

  const truths = tier.items.map(truthOf);
  const partners = memoized(allArguments, () =>
    drawPartners(truths.length, permutations, seededRandom(plan.seed, "null", tier.name)),
  );
  const nulls = memoized(allArguments, (metric: Metric) => permutationNulls(truths, partners(), similarity[metric]));
  const chanceOf = memoized(
    allArguments,
    (arm: string, condition: Condition, pairing: Pairing, metric: Metric, only: Level | "") => {
      const here = counted(arm, condition, pairing, byDefault).filter(({ level }) => only === "" || level === only);
      const byItem = groupBy(here, ({ item }) => item);
      const namesOf = ({ id }: Item): Named[][][] =>
        [...groupBy(byItem.get(id) ?? [], ({ level }) => level).values()].map((calls) =>
          calls.map((answer) => answer.pairings[pairing].names),
        );
      return nulls(metric)(tier.items.map(namesOf));
    },
  );

  return {
    ...tier,
    pairing: pairingFor(pairings, [tier]),
    similarity,
    answers,
    scores,
    gains: (reading, completeCase) =>
      minus(scores(reading, completeCase), scores({ ...reading, arm: RAW_ARM, condition: "intact" }, false)),
    chance: ({ arm, condition, pairing, metric }, level) => chanceOf(arm, condition, pairing, metric, level ?? ""),
    truthChance: (metric) => nulls(metric)(truths.map((names) => [[names]])),
  };
}

/** Reads and scores the calls of several runs, embedding all their names at once. Gives each run's tiers. */
export async function scoreRuns(
  plan: Plan,
  runs: readonly { tiers: readonly TierDesign[]; calls: readonly Call[] }[],
  progress: Progress,
): Promise<ScoredTier[][]> {
  const total = runs.reduce((count, { calls }) => count + calls.length, 0);
  let done = 0;
  const read = runs.map(({ tiers, calls }) => {
    const byTier = groupBy(calls, ({ tier }) => tier);
    return tiers.map((tier) => ({
      tier,
      answers: readAnswers(tier, byTier.get(tier.name) ?? [], plan.analysis, () =>
        progress.advance("Reading replies", ++done, total),
      ),
    }));
  });

  const names = new Set<string>();
  for (const { tier, answers } of read.flat()) {
    for (const { name, synonym = name } of tier.items.flatMap(({ variables }) => variables)) {
      names.add(name).add(synonym);
    }
    for (const { pairings } of answers) {
      for (const { name } of Object.values(pairings).flatMap((paired) => paired.names)) names.add(name);
    }
  }
  const needsVectors = names.size > 0 && plan.analysis.metrics.includes("cosine");
  const similarity = similarities(needsVectors ? await embed(names, progress) : new Map());
  return read.map((tiers) => tiers.map(({ tier, answers }) => scoreTier(plan, tier, answers, similarity)));
}
