import { groupBy } from "../../base/collections.js";
import { THING_KINDS } from "../item.js";
import type { UntestedItem, UntestedView } from "../store/untested.js";

type Things = UntestedItem["variables"];

/** A function may declare `i` twice. The second `i` of one build is the second of another. */
function keysOf(things: Things): string[] {
  const alike = groupBy(things, ({ kind, name }) => `${kind} ${name}`);
  return things.map(
    (thing) => `${thing.kind} ${thing.name} ${alike.get(`${thing.kind} ${thing.name}`)?.indexOf(thing)}`,
  );
}

/**
 * An item with the views of another build added. An optimised build may have lost some variables, so the item's are
 * those of all its builds, and every view's sites are renumbered to match.
 */
export function mergeBuilds(earlier: UntestedItem, added: UntestedItem): UntestedItem {
  const entries = [earlier, added].flatMap(({ variables }) =>
    keysOf(variables).map((key, at) => ({ key, thing: variables[at] })),
  );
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
  const sourced = added.source === undefined ? earlier : added;
  return { ...sourced, variables: merged.map(({ key: _, ...thing }) => thing), views: new Map(views) };
}
