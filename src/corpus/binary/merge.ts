import { groupBy } from "../../base/collections.js";
import { THING_KINDS } from "../item.js";
import type { UntestedItem, UntestedView } from "../store/untested.js";
import { codeDigest } from "./source.js";

type Things = UntestedItem["variables"];

/** A function may declare `i` twice. The second `i` of one build is the second of another. */
function keysOf(things: Things): string[] {
  const alike = groupBy(things, ({ kind, name }) => `${kind} ${name}`);
  return things.map(
    (thing) => `${thing.kind} ${thing.name} ${alike.get(`${thing.kind} ${thing.name}`)?.indexOf(thing)}`,
  );
}

/** A compiler may drop a typedef that is not used, and that build then knows the struct by another of its names. */
const isSameStruct =
  (thing: Things[number]) =>
  (other: Things[number]): boolean =>
    thing.kind === "struct" &&
    other.kind === "struct" &&
    [thing.name, thing.synonym].some((name) => name && (name === other.name || name === other.synonym));

/**
 * An item with the views of another build added. An optimised build may have lost some variables, so the item's are
 * those of all its builds, and every view's sites are renumbered to match. The fields of a build with source replace
 * those of one without.
 */
export function mergeBuilds(earlier: UntestedItem, added: UntestedItem): UntestedItem {
  const sourced = added.source === undefined ? earlier : added;
  const entries = [earlier, added].flatMap((build) => {
    const hasBestFields = build.source !== undefined || sourced.source === undefined;
    const things = build.variables.filter((thing) =>
      thing.kind === "field" ? hasBestFields : build === earlier || !earlier.variables.some(isSameStruct(thing)),
    );
    return keysOf(things).map((key, at) => ({ key, thing: things[at] }));
  });
  const merged = [...groupBy(entries, ({ key }) => key)].flatMap(([key, [first]]) =>
    first?.thing ? { key, ...first.thing } : [],
  );
  const lineOf = ({ kind, line = 0 }: Things[number]): number => (kind === "local" ? line : 0);
  merged.sort((a, b) => THING_KINDS.indexOf(a.kind) - THING_KINDS.indexOf(b.kind) || lineOf(a) - lineOf(b));
  const views = [earlier, added].flatMap(({ variables, views }) => {
    const indexes = keysOf(variables).map((key) => merged.findIndex((thing) => thing.key === key));
    return [...views].map(([level, view]): [string, UntestedView] => {
      const sites = view.sites && Object.entries(view.sites).map(([name, index]) => [name, indexes[index]]);
      return [level, { ...view, sites: sites && Object.fromEntries(sites) }];
    });
  });
  const otherSource = earlier.otherSource ?? added.otherSource;
  return { ...sourced, otherSource, variables: merged.map(({ key: _, ...thing }) => thing), views: new Map(views) };
}

type Version = Pick<UntestedItem, "source" | "otherSource"> & { variables: Pick<Things[number], "name" | "kind">[] };

/**
 * How two builds show that they are of different code, if they do. Their views must not share an item then, or each
 * would be scored against the other's names. Without both sources, only the variables can show it.
 */
export function changeBetween(earlier: Version, later: Version): string | undefined {
  const [oldCode, newCode] = [earlier, later].map(({ source }) => source && codeDigest(source));
  const differs = oldCode && newCode && oldCode !== newCode;
  if (differs || (oldCode && oldCode === later.otherSource) || (newCode && newCode === earlier.otherSource))
    return "its source differs";
  const [before, after] = [earlier, later].map(({ variables }) => groupBy(variables, ({ kind }) => kind));
  const namesOf = (things: typeof before, kind: "parameter" | "local"): string[] =>
    things?.get(kind)?.map(({ name }) => name) ?? [];
  if (namesOf(before, "parameter").join() !== namesOf(after, "parameter").join()) return "its parameters differ";
  // An optimiser may lose locals, so one build's may be among the other's.
  const [old, fresh] = [namesOf(before, "local"), namesOf(after, "local")];
  const areNested = old.every((name) => fresh.includes(name)) || fresh.every((name) => old.includes(name));
  return areNested ? undefined : "its locals differ";
}
