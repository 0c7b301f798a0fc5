import { groupBy, present } from "../../base/collections.js";
import type { Entry, NumberMap } from "../../numbers/entry.js";
import { type FamilyName, LIST_SEPARATOR, type Place, type StatisticOf, splitKey } from "../../numbers/keys.js";

/** The entries whose keys differ only in the statistic. `at` holds the other parts of the key, such as the tier. */
export type NumberRow<F extends FamilyName> = { at: Place<F> } & Partial<Record<StatisticOf<F>, Entry>>;

/** NUMBERS.md, indexed by family and place. */
export interface Lookup {
  map: NumberMap;
  /** Whether these are the paper's printed values. */
  published: boolean;
  /** The primary pairing and metric. */
  primary: { pairing: string; metric: string };
  study: NumberRow<"study">;
  /** The rows that match `where`, in the order of NUMBERS.md, which follows the plan. */
  rows<F extends FamilyName>(family: F, where?: Partial<Place<NoInfer<F>>>): NumberRow<F>[];
  /** A place that the map lacks gives a row with no entries. */
  row<F extends FamilyName>(family: F, place: Place<NoInfer<F>>): NumberRow<F>;
}

/** Null for a missing key, an undefined quantity and anything else that cannot be drawn. */
export function numberOf(entry: Entry | undefined): number | null {
  return typeof entry?.value === "number" && Number.isFinite(entry.value) ? entry.value : null;
}

export const textOf = (entry: Entry | undefined): string => (typeof entry?.value === "string" ? entry.value : "");

export const listOf = (entry: Entry | undefined): string[] => textOf(entry).split(LIST_SEPARATOR).filter(Boolean);

/** An arm of a run. Most families of keys call it `arm`, and those that have no raw arm call it `refiner`. */
export type ArmPlace = { run: string } & ({ arm: string } | { refiner: string });
export type ArmAndTier = ArmPlace & { tier: string };

export const armOf = (place: ArmPlace): string => ("arm" in place ? place.arm : place.refiner);

export const INTACT = "intact";

type Placed = { at: Record<string, string> };

/** Sorts rows by their first dimension, then their second and so on, with values in order of first appearance. */
function groupedByPlace(rows: Placed[], depth = 0): Placed[] {
  if (rows.length < 2) return rows;
  return [...groupBy(rows, ({ at }) => Object.values(at)[depth]).values()].flatMap((group) =>
    groupedByPlace(group, depth + 1),
  );
}

/** The pairing that is primary on one tier of a run. Imported text has no sites, so it may not be the study's. */
function pairingOn(numbers: Lookup, place: { run: string; tier: string }): string {
  return textOf(numbers.row("scoring", place).pairing) || numbers.primary.pairing;
}

/** A family's rows under the primary metric, and each tier's primary pairing. */
export function primaryRows<F extends "naming" | "contrast">(numbers: Lookup, family: F): NumberRow<F>[] {
  return numbers.rows(family).filter((row) => {
    const { metric, pairing, ...place } = row.at as Place<"naming">;
    return metric === numbers.primary.metric && pairing === pairingOn(numbers, place);
  });
}

/** Rows in groups that have the same run, arm and tier. */
export function byArmAndTier<R extends { at: ArmAndTier }>(rows: R[]): { at: R["at"]; rows: R[] }[] {
  const groups = groupBy(rows, ({ at }) => `${at.run}/${armOf(at)}/${at.tier}`);
  return [...groups.values()].map((group) => ({ at: present(group[0]).at, rows: group }));
}

/** The same rows, reordered so that those of one tier follow each other. */
export function byTier<R extends { at: { tier: string } }>(rows: R[]): R[] {
  return [...groupBy(rows, ({ at }) => at.tier).values()].flat();
}

/** Every arm's naming score on intact input, tier by tier. */
export function intactArms(numbers: Lookup): NumberRow<"naming">[] {
  return byTier(primaryRows(numbers, "naming").filter(({ at }) => at.condition === INTACT));
}

export function lookupOf(map: NumberMap): Lookup {
  const families = new Map<FamilyName, Map<string, Placed>>();
  for (const entry of map.entries) {
    const split = splitKey(entry.key);
    if (!split) continue;
    const places = families.get(split.family) ?? new Map();
    const id = Object.values(split.place).join("/");
    places.set(id, Object.assign(places.get(id) ?? { at: split.place }, { [split.statistic]: entry }));
    families.set(split.family, places);
  }
  const ordered = new Map([...families].map(([family, places]) => [family, groupedByPlace([...places.values()])]));
  const rows = <F extends FamilyName>(family: F, where: Partial<Place<F>> = {}): NumberRow<F>[] => {
    const wanted = Object.entries(where);
    // A dimension that this family lacks is ignored, so `where` may be the place of a row from another family.
    return (ordered.get(family) ?? []).filter(({ at }) =>
      wanted.every(([dimension, value]) => (at[dimension] ?? value) === value),
    ) as NumberRow<F>[];
  };
  const row = <F extends FamilyName>(family: F, place: Place<F>): NumberRow<F> =>
    rows(family, place)[0] ?? ({ at: place } as NumberRow<F>);
  const study = row("study", {});
  const primary = { pairing: listOf(study.pairings)[0] ?? "", metric: listOf(study.metrics)[0] ?? "" };
  return { map, published: map.origin === "published", primary, study, rows, row };
}
