import { groupBy } from "../../base/collections.js";
import type { Entry, NumberMap } from "../../numbers/entry.js";
import { type FamilyName, LIST_SEPARATOR, type Place, type StatisticOf, splitKey } from "../../numbers/keys.js";

/** The entries of one place in a family, by statistic. */
export type Row<F extends FamilyName> = { at: Place<F> } & Partial<Record<StatisticOf<F>, Entry>>;

/** A map, arranged for asking. */
export interface Lookup {
  map: NumberMap;
  published: boolean;
  /** The primary pairing and metric. */
  primary: { pairing: string; metric: string };
  study: Row<"study">;
  /** In the map's order, which is the plan's. */
  rows<F extends FamilyName>(family: F, where?: Partial<Place<NoInfer<F>>>): Row<F>[];
  /** A place that the map lacks gives a row with no entries. */
  row<F extends FamilyName>(family: F, place: Place<NoInfer<F>>): Row<F>;
}

/** Null for a missing key, an undefined quantity and anything else that cannot be drawn. */
export function numberOf(entry: Entry | undefined): number | null {
  return typeof entry?.value === "number" && Number.isFinite(entry.value) ? entry.value : null;
}

export const textOf = (entry: Entry | undefined): string => (typeof entry?.value === "string" ? entry.value : "");

export const listOf = (entry: Entry | undefined): string[] => textOf(entry).split(LIST_SEPARATOR).filter(Boolean);

type Placed = { at: Record<string, string> };

/** Brings together the rows that share their first dimension, then their second, and so on. */
function nested(rows: Placed[], depth = 0): Placed[] {
  if (rows.length < 2) return rows;
  return [...groupBy(rows, ({ at }) => Object.values(at)[depth]).values()].flatMap((group) => nested(group, depth + 1));
}

/** The pairing that is primary on one tier of a run. Imported text has no sites, so it may not be the study's. */
function pairingOn(numbers: Lookup, place: { run: string; tier: string }): string {
  return textOf(numbers.row("scoring", place).pairing) || numbers.primary.pairing;
}

/** A family's rows under the primary metric, and each tier's primary pairing. */
export function primaryRows<F extends "naming" | "contrast">(numbers: Lookup, family: F): Row<F>[] {
  return numbers.rows(family).filter((row) => {
    const { metric, pairing, ...place } = row.at as Place<"naming">;
    return metric === numbers.primary.metric && pairing === pairingOn(numbers, place);
  });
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
  const ordered = new Map([...families].map(([family, places]) => [family, nested([...places.values()])]));
  const rows = <F extends FamilyName>(family: F, where: Partial<Place<F>> = {}): Row<F>[] => {
    const wanted = Object.entries(where);
    // A dimension that the family lacks is passed over, so that one family's place can select from another.
    return (ordered.get(family) ?? []).filter(({ at }) =>
      wanted.every(([dimension, value]) => (at[dimension] ?? value) === value),
    ) as Row<F>[];
  };
  const row = <F extends FamilyName>(family: F, place: Place<F>): Row<F> =>
    rows(family, place)[0] ?? ({ at: place } as Row<F>);
  const study = row("study", {});
  const primary = { pairing: listOf(study.pairings)[0] ?? "", metric: listOf(study.metrics)[0] ?? "" };
  return { map, published: map.origin === "published", primary, study, rows, row };
}
