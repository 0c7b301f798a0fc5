import { present, range, unique } from "../../base/collections.js";
import type { NamedThing } from "../../corpus/item.js";
import type { Similarity } from "../similarity.js";
import { withPositions } from "./slot.js";

/** A name of the source, with another that would be as good. */
export type Truth = Pick<NamedThing, "name" | "synonym">;

/**
 * Gives each truth at most one of the offered names, and each name to at most one truth: the most similar pair first,
 * then the most similar of the rest, and so on. The order of the names plays no part. A truth left over gets "".
 *
 * `placed` has, for each truth, the name that the reply is known to use for that variable. A right name that is known
 * to stand on another variable is not given to its own.
 */
export function matchNames(
  offered: readonly string[],
  truths: readonly Truth[],
  similarity: Similarity,
  placed: readonly (string | null)[] = [],
): string[] {
  const candidates: { name: string; at: number; score: number }[] = [];
  for (const name of offered.toSorted()) {
    for (const [at, truth] of truths.entries()) {
      if (!isMisplaced(name, truth, at, placed))
        candidates.push({ name, at, score: similarity(name, truth.name, truth.synonym) });
    }
  }
  const matched = truths.map(() => "");
  const used = new Set<string>();
  const isOpen = ({ name, at }: { name: string; at: number }): boolean => matched[at] === "" && !used.has(name);
  const take = (pairs: typeof candidates): void => {
    for (const pair of pairs.sort((a, b) => b.score - a.score)) {
      if (!isOpen(pair)) continue;
      matched[pair.at] = pair.name;
      used.add(pair.name);
    }
  };
  // Under a metric of words most pairs score 0, and few of those are left to sort once the others are taken.
  take(candidates.filter(({ score }) => score > 0));
  take(candidates.filter(isOpen));
  return matched;
}

function isMisplaced(name: string, truth: Truth, at: number, placed: readonly (string | null)[]): boolean {
  return (name === truth.name || name === truth.synonym) && placed[at] !== name && placed.includes(name);
}

/** The best matching with no regard to placement, and the best that respects it. They are often the same array. */
export function matchBothWays(
  offered: readonly string[],
  truths: readonly Truth[],
  similarity: Similarity,
  placed: readonly (string | null)[],
): { anywhere: string[]; inPlace: string[] } {
  const anywhere = matchNames(offered, truths, similarity);
  const misplaces = truths.some((truth, at) => isMisplaced(anywhere[at] ?? "", truth, at, placed));
  return { anywhere, inPlace: misplaces ? matchNames(offered, truths, similarity, placed) : anywhere };
}

/** The mean similarity of each name to the truth at its index. "" scores 0. */
export function meanSimilarity(names: readonly string[], truths: readonly Truth[], similarity: Similarity): number {
  let total = 0;
  for (const [at, { name, synonym }] of truths.entries()) total += names[at] ? similarity(names[at], name, synonym) : 0;
  return total / truths.length;
}

/** A decoy takes its names from the items nearest in size: this share of the tier on each side, and no fewer than 6. */
const NEIGHBOURS = 0.1;
const TRIES = 8;

/**
 * For each list of names, `count` decoys: lists of the same length, made of other items' names. Matching a reply with
 * them shows what its names earn by being common. A decoy is one other item's list as far as that reaches, with each
 * name at its own position, and is filled up from further items. A list gets none if no other has a name.
 */
export function drawDecoys(
  lists: readonly (readonly NamedThing[])[],
  count: number,
  random: () => number,
): Truth[][][] {
  const positioned = lists.map((things) =>
    withPositions(things).map((it, at) => ({ ...it, synonym: things[at]?.synonym })),
  );
  const parameters = (at: number): number => present(lists[at]).filter(({ kind }) => kind === "parameter").length;
  const bySize = range(lists.length)
    .filter((at) => present(lists[at]).length > 0)
    .sort((a, b) => parameters(a) - parameters(b) || present(lists[a]).length - present(lists[b]).length);
  const reach = Math.max(6, Math.ceil(bySize.length * NEIGHBOURS));
  const pick = <T>(values: readonly T[]): T => present(values[Math.floor(random() * values.length)]);

  const decoys: Truth[][][] = lists.map(() => []);
  for (const [rank, item] of bySize.length > 1 ? bySize.entries() : []) {
    const [first, last] = [Math.max(0, rank - reach), Math.min(bySize.length - 1, rank + reach)];
    const neighbour = (): number => {
      const drawn = first + Math.floor(random() * (last - first));
      return present(bySize[drawn < rank ? drawn : drawn + 1]);
    };
    decoys[item] = range(count).map(() => {
      const donors = unique(range(TRIES).map(() => present(positioned[neighbour()])));
      const used = new Set<string>();
      const isFree = ({ name }: Truth): boolean => !used.has(name);
      return present(positioned[item]).map(({ kind, position }) => {
        const donor = donors.find((names) =>
          names.some((it) => it.kind === kind && it.position === position && isFree(it)),
        );
        const truth =
          donor?.find((it) => it.kind === kind && it.position === position) ??
          donors.findLast((names) => names.some(isFree))?.findLast(isFree) ??
          pick(pick(donors));
        used.add(truth.name);
        return truth;
      });
    });
  }
  return decoys;
}
