import { groupBy, range } from "../base/collections.js";

/** The occurrences of one name, and the number of names that a redraw would choose from. */
export interface NameGroup {
  occurrences: number;
  choices: number;
}

/** How many links between the uses of a name an ablation left. A link is a pair of occurrences of one name. */
export interface Survival {
  groups: NameGroup[];
  /** Pairs of same-name occurrences that still share a name. */
  kept: number;
}

const pairsAmong = (count: number): number => (count * (count - 1)) / 2;

/** The number of pairs of equal names: 3 for `a a a b`. */
export function samePairs(names: readonly string[]): number {
  return [...groupBy(names, (name) => name).values()].reduce((sum, group) => sum + pairsAmong(group.length), 0);
}

/** `after[i]` is what became of `before[i]`. `classOf` is for a redraw that chooses only among names of one class. */
export function measureSurvival(
  before: readonly string[],
  after: readonly string[],
  classOf: (name: string) => string = () => "",
): Survival {
  const places = groupBy(range(before.length), (at) => before[at] ?? "");
  const classes = groupBy(places.keys(), classOf);
  const survival: Survival = { groups: [], kept: 0 };
  for (const [name, occurrences] of places) {
    survival.groups.push({ occurrences: occurrences.length, choices: classes.get(classOf(name))?.length ?? 1 });
    survival.kept += samePairs(occurrences.map((at) => after[at] ?? `missing ${at}`));
  }
  return survival;
}

export function totalPairs(groups: readonly NameGroup[]): number {
  return groups.reduce((sum, { occurrences }) => sum + pairsAmong(occurrences), 0);
}

export interface SurvivalRates {
  /** The share of same-name pairs of occurrences that still share a name. Null with no pairs. */
  survival: number | null;
  /** The survival to expect if every occurrence were redrawn. Null with no pairs. */
  chance: number | null;
}

export function rates({ groups, kept }: Survival): SurvivalRates {
  const pairs = totalPairs(groups);
  if (pairs === 0) return { survival: null, chance: null };
  const expected = groups.reduce((sum, { occurrences, choices }) => sum + pairsAmong(occurrences) / choices, 0);
  return { survival: kept / pairs, chance: expected / pairs };
}

export const formatShare = (share: number | null): string => share?.toFixed(3) ?? "undefined";
