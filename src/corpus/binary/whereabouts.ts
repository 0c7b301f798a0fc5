import { posix } from "node:path";
import { groupBy, unique } from "../../base/collections.js";
import { memoized } from "../../base/memoized.js";
import { AT } from "../../binary/dwarf/codes.js";
import {
  allEntries,
  type DebugEntry,
  type DebugInfo,
  type DebugUnit,
  definesFunction,
  has,
  namesOf,
  originOf,
  rootOf,
  textOf,
} from "../../binary/dwarf/entries.js";
import type { DebugFunction } from "../../binary/dwarf/functions.js";
import { sourceFileOf } from "../../binary/dwarf/line-table.js";

/** How many folders and names two paths have in common at their ends. */
export function sharedTail(path: string, other: string): number {
  const theirs = other.split("/").reverse();
  const differs = path
    .split("/")
    .reverse()
    .findIndex((part, at) => part !== theirs[at]);
  return differs < 0 ? theirs.length : differs;
}

/** What tells a function from others of its name, alike in every build, wherever it was compiled. */
export interface Whereabouts {
  /** `util.c`, or `a/util.c` if `b/util.c` defines a function of that name too. */
  file: string;
  /** Only where several units compile it from one path, as from a header: the unit, such as `main.c`. */
  unit?: string;
}

const pathOf = (definition: DebugEntry): string => sourceFileOf(originOf(definition))?.path ?? "";
const unitFileOf = (unit: DebugUnit): string => posix.basename(textOf(rootOf(unit), AT.name) ?? "");

/** Link-time optimisation moves code out of the unit that compiled it. `dwz` moves origins to a unit with no name. */
const unitOf = (definition: DebugEntry): DebugUnit[] =>
  [originOf(definition).unit, definition.unit].filter(unitFileOf).slice(0, 1);

/** A unit's file name or, if one of `others` has that too, the first name that it exports. */
function unitName(unit: DebugUnit, others: readonly DebugUnit[]): string {
  const file = unitFileOf(unit);
  if (!others.some((other) => unitFileOf(other) === file)) return file;
  const exported = rootOf(unit).children.filter((entry) => has(entry, AT.external) && !has(entry, AT.declaration));
  return namesOf(exported).sort()[0] ?? file;
}

/** Makes the function that gives a function's whereabouts. A namesake that was inlined everywhere counts as well. */
export function whereaboutsFinder(info: DebugInfo): (fn: DebugFunction) => Whereabouts & { path: string } {
  const definitions = allEntries(info).filter(definesFunction);
  const byName = groupBy(definitions, (entry) => textOf(originOf(entry), AT.name));
  const unitsByPath = memoized(String, (name: string) =>
    [...groupBy(byName.get(name) ?? [], pathOf)].map(([path, each]) => ({ path, units: unique(each.flatMap(unitOf)) })),
  );
  return ({ name, code }) => {
    const path = pathOf(code);
    if (byName.get(name)?.length === 1) return { path, file: posix.basename(path) };
    const [[unit], namesakes] = [unitOf(code), unitsByPath(name)];
    const shared = Math.max(0, ...namesakes.map((other) => (other.path === path ? 0 : sharedTail(path, other.path))));
    const file = path
      .split("/")
      .slice(-shared - 1)
      .join("/");
    const others = namesakes.find((each) => each.path === path)?.units.filter((other) => other !== unit) ?? [];
    const hasCopies = unit && others.length > 0 && !has(originOf(code), AT.external);
    return { path, file, unit: hasCopies ? unitName(unit, others) : undefined };
  };
}
