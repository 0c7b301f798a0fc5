import { groupBy } from "../base/collections.js";
import type { Need, Supply } from "./remedies.js";
import type { Lookup } from "./values/lookup.js";

/** A table or a figure that a report can hold. */
export interface Exhibit<T> {
  /** The stem of its files: `table-7`. */
  name: string;
  /** `Table 7`. */
  label: string;
  build(numbers: Lookup): T;
  /** Asked when `build` finds nothing to show. */
  need: Need;
  /** The paper has no such exhibit, so it is not looked for among the published values. */
  ours?: true;
}

export interface Omission extends Supply {
  /** `Table 12`. */
  name: string;
}

/** Omissions that have one cause, under their names together. */
export function byCause(omitted: Omission[]): Omission[] {
  return [...groupBy(omitted, ({ reason, command }) => reason + command).values()].flatMap((group) =>
    group.slice(0, 1).map((first) => ({ ...first, name: group.map(({ name }) => name).join(", ") })),
  );
}
