import { present, range } from "../../base/collections.js";
import type { NamedThing } from "../../corpus/item.js";
import { type PositionedName, withPositions } from "../../scoring/pairing/slot.js";
import type { Similarity } from "../../scoring/similarity.js";
import { derangement } from "../../stats/derangement.js";
import { RunningMeans } from "./running-means.js";

/** The most similarities that are remembered, which is 64 MB. Past it, those of further names are computed each time. */
const MOST_REMEMBERED = 8_000_000;

/** In place of a name's number, for an item that has no name at a position. */
const NO_NAME = -1;

/** One item's names: by level, then by call. */
export type ItemNames = readonly (readonly (readonly PositionedName[])[])[];

/** What an arm scores when each item's names are held against the source of another item. */
export interface PermutationNull {
  /** The arm's mean score in each resample in which anything could be scored. */
  means: Float64Array;
  /** Each call's mean over the resamples, in the given order. NaN if no other item has a name at its positions. */
  calls: number[];
}

/** For each item, the other item that it is scored against in each resample. All arms and levels share these. */
export function drawPartners(items: number, resamples: number, random: () => number): Int32Array[] {
  if (items < 2) return [];
  const partners = range(items).map(() => new Int32Array(resamples));
  for (let resample = 0; resample < resamples; resample++) {
    const order = derangement(items, random);
    for (let item = 0; item < items; item++) present(partners[item])[resample] = order[item] ?? 0;
  }
  return partners;
}

const positionKey = ({ kind, position }: PositionedName): string => `${kind} ${position}`;

/** Gives a function that computes the null of any arm on one tier. `truths` are the names in each item's source. */
export function permutationNulls(
  truths: readonly (readonly NamedThing[])[],
  partners: readonly Int32Array[],
  similarity: Similarity,
): (arm: readonly ItemNames[]) => PermutationNull {
  const keyOf = ({ name, synonym }: NamedThing): string => `${name} ${synonym ?? ""}`;
  const vocabulary = [...new Map(truths.flat().map((truth) => [keyOf(truth), truth])).values()];
  const numberOf = new Map(vocabulary.map((truth, number) => [keyOf(truth), number]));
  /** By position, then by item: the number of the source's name in `vocabulary`. */
  const truthsAt = new Map<string, Int32Array>();
  for (const [item, things] of truths.entries()) {
    for (const [at, truth] of withPositions(things).entries()) {
      const byItem = truthsAt.get(positionKey(truth)) ?? new Int32Array(truths.length).fill(NO_NAME);
      byItem[item] = present(numberOf.get(keyOf(present(things[at]))));
      truthsAt.set(positionKey(truth), byItem);
    }
  }

  const remembered = new Map<string, Float64Array>();
  const scratch = new Float64Array(vocabulary.length);
  /** A name's similarity to each name of `vocabulary`, with NaN where it is not computed yet. */
  function similaritiesOf(name: string): Float64Array {
    const known = remembered.get(name);
    if (known) return known;
    if (remembered.size * vocabulary.length > MOST_REMEMBERED) return scratch.fill(Number.NaN);
    const row = new Float64Array(vocabulary.length).fill(Number.NaN);
    remembered.set(name, row);
    return row;
  }

  const resamples = partners[0]?.length ?? 0;
  const overNames = new RunningMeans(resamples);
  const overCalls = new RunningMeans(resamples);
  const overLevels = new RunningMeans(resamples);

  /** Scores one name against the source's name at the same position in each of `others`. */
  function addName(given: PositionedName, others: Int32Array): void {
    const byItem = truthsAt.get(positionKey(given));
    if (!byItem) return;
    const row = similaritiesOf(given.name);
    for (let at = 0; at < others.length; at++) {
      const truth = byItem[others[at] ?? 0] ?? NO_NAME;
      if (truth === NO_NAME) continue;
      if (Number.isNaN(row[truth]))
        row[truth] = similarity(given.name, present(vocabulary[truth]).name, vocabulary[truth]?.synonym);
      overNames.add(at, row[truth] ?? 0);
    }
  }

  return (arm) => {
    const overItems = new RunningMeans(resamples);
    const means: number[] = [];
    for (const [item, levels] of arm.entries()) {
      const others = partners[item] ?? new Int32Array();
      for (const calls of levels) {
        for (const names of calls) {
          for (const name of names) addName(name, others);
          // The mean over one call is that call's score, so it can skip a step.
          means.push(overNames.moveMeansTo(calls.length > 1 ? overCalls : overLevels));
        }
        if (calls.length > 1) overCalls.moveMeansTo(overLevels);
      }
      overLevels.moveMeansTo(overItems);
    }
    return { means: overItems.means(), calls: means };
  };
}
