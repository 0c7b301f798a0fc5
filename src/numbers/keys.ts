import { DESIGN } from "./families/design.js";
import type { Family, Statistic } from "./families/family.js";
import { NAMING } from "./families/naming.js";
import { QUALITY, VERDICTS } from "./families/quality.js";
import { RECALL } from "./families/recall.js";

export type { Family, Kind, Statistic } from "./families/family.js";

/**
 * Every family of keys, in the order of NUMBERS.md. A key is `family/dimension.../statistic`. A statistic that does
 * not apply has no key; one that the data leave undefined is null.
 */
export const FAMILIES = { ...VERDICTS, ...RECALL, ...DESIGN, ...NAMING, ...QUALITY };

export type FamilyName = keyof typeof FAMILIES;
export type StatisticOf<F extends FamilyName> = keyof (typeof FAMILIES)[F]["statistics"] & string;

/** A value for each dimension of a family. */
export type Place<F extends FamilyName> = Record<(typeof FAMILIES)[F]["dimensions"][number], string>;

/** The value of the dimension `level` that covers every level, and the name of the subset that is the whole tier. */
export const ALL = "all";

/** Joins the members of a text that is a list, such as a run's tiers. */
export const LIST_SEPARATOR = ", ";

export function keyOf<F extends FamilyName>(family: F, place: Place<F>, statistic: StatisticOf<F>): string {
  const dimensions: readonly (keyof Place<F>)[] = FAMILIES[family].dimensions;
  return [family, ...dimensions.map((dimension) => place[dimension]), statistic].join("/");
}

export interface SplitKey {
  family: FamilyName;
  place: Record<string, string>;
  statistic: string;
  about: Statistic;
}

const isFamily = (name: string): name is FamilyName => Object.hasOwn(FAMILIES, name);

/** Undefined for a key that no family has. */
export function splitKey(key: string): SplitKey | undefined {
  const [family = "", ...parts] = key.split("/");
  const statistic = parts.pop() ?? "";
  if (!isFamily(family)) return undefined;
  const { dimensions, statistics }: Family = FAMILIES[family];
  const about = Object.hasOwn(statistics, statistic) ? statistics[statistic] : undefined;
  if (!about || parts.length !== dimensions.length || parts.includes("")) return undefined;
  const place = Object.fromEntries(dimensions.map((dimension, index) => [dimension, parts[index] ?? ""]));
  return { family, place, statistic, about };
}
