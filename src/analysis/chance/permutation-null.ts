import { present, range } from "../../base/collections.js";
import type { Named } from "../../scoring/pairing/positions.js";
import type { Similarity } from "../../scoring/similarity.js";
import { derangement } from "../../stats/derangement.js";
import { RunningMeans } from "./running-means.js";

/** The most similarities that one metric remembers: 64 MB. Past it, rare names are computed again. */
const REMEMBERED = 8_000_000;

/** One item's names: by level, then by call. */
export type ItemNames = readonly (readonly (readonly Named[])[])[];

export interface PermutationNull {
  /** The arm's mean score under each derangement that paired anything. */
  means: Float64Array;
  /** Each item's mean over the derangements, in the tier's order. NaN where no other item shares a slot. */
  items: number[];
}

/** For each item, the item whose truth it meets in each resample. Every arm and level of a tier shares these. */
export function drawPartners(items: number, resamples: number, random: () => number): Int32Array[] {
  if (items < 2) return [];
  const partners = range(items).map(() => new Int32Array(resamples));
  for (let resample = 0; resample < resamples; resample++) {
    const order = derangement(items, random);
    for (let item = 0; item < items; item++) present(partners[item])[resample] = order[item] ?? 0;
  }
  return partners;
}

/** Adds one name's scores against `others`, from the place `from` on. Gives the first place whose score `row` lacks. */
function addKnown(sums: RunningMeans, row: Float64Array, ids: Int32Array, others: Int32Array, from: number): number {
  const { totals, counts } = sums;
  for (let at = from; at < others.length; at++) {
    const id = ids[others[at] ?? 0] ?? 0;
    const score = row[id] ?? 0;
    if (Number.isNaN(score)) return at;
    totals[at] = (totals[at] ?? 0) + score;
    // 1 for any id but 0. A branch here is mispredicted too often.
    counts[at] = (counts[at] ?? 0) + (-id >>> 31);
  }
  return others.length;
}

/** Gives the null of any arm on one tier: its names in their own slots, against the truth of other items. */
export function permutationNulls(
  truths: readonly (readonly Named[])[],
  partners: readonly Int32Array[],
  similarity: Similarity,
): (arm: readonly ItemNames[]) => PermutationNull {
  // Id 0 stands for an item that lacks a slot. It scores 0 and counts 0.
  const vocabulary = ["", ...new Set(truths.flatMap((names) => names.map(({ name }) => name)))];
  const idOf = new Map(vocabulary.map((name, id) => [name, id]));
  const slots = truths.flat().reduce((most, { slot }) => Math.max(most, slot + 1), 0);
  /** By slot, then by item: the id of the source's name. */
  const truthIds = range(slots).map(() => new Int32Array(truths.length));
  for (const [item, names] of truths.entries()) {
    for (const { slot, name } of names) present(truthIds[slot])[item] = present(idOf.get(name));
  }

  const remembered = new Map<string, Float64Array>();
  const spare = new Float64Array(vocabulary.length);
  const rowOf = (name: string): Float64Array => {
    const known = remembered.get(name);
    if (known) return known;
    if (remembered.size * vocabulary.length > REMEMBERED) return spare.fill(Number.NaN, 1);
    const row = new Float64Array(vocabulary.length).fill(Number.NaN, 1);
    remembered.set(name, row);
    return row;
  };

  const resamples = partners[0]?.length ?? 0;
  const overNames = new RunningMeans(resamples);
  const overCalls = new RunningMeans(resamples);
  const overLevels = new RunningMeans(resamples);

  function addName({ slot, name }: Named, others: Int32Array): void {
    const ids = truthIds[slot];
    if (!ids) return;
    const row = rowOf(name);
    for (let at = addKnown(overNames, row, ids, others, 0); at < others.length; ) {
      const id = ids[others[at] ?? 0] ?? 0;
      row[id] = similarity(name, vocabulary[id] ?? "");
      at = addKnown(overNames, row, ids, others, at);
    }
  }

  // With more resamples than items, an item meets each other item many times, and is scored against it once.
  const everyItem = truths.length < resamples ? Int32Array.from(range(truths.length)) : undefined;

  return (arm) => {
    const overItems = new RunningMeans(resamples);
    const items = arm.map((levels, item) => {
      const met = partners[item];
      if (!met) return Number.NaN;
      const others = everyItem ?? met;
      for (const calls of levels) {
        for (const names of calls) {
          for (const named of names) addName(named, others);
          overNames.drainInto(calls.length > 1 ? overCalls : overLevels, others.length);
        }
        if (calls.length > 1) overCalls.drainInto(overLevels, others.length);
      }
      if (everyItem) overLevels.spread(met, others.length);
      return overLevels.drainInto(overItems, resamples);
    });
    return { means: overItems.means(), items };
  };
}
