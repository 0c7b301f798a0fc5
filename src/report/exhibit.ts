import { groupBy, present } from "../base/collections.js";
import type { Need, Remedy } from "./remedies.js";
import type { Lookup } from "./values/lookup.js";

export interface ExhibitName {
  /** The stem of its files: `table-7`. */
  name: string;
  /** `Table 7`. */
  label: string;
}

/** A table or a figure that a report can hold. */
export interface Exhibit<T> extends ExhibitName {
  build(numbers: Lookup): T;
  /** Says what is missing when `build` finds nothing to show. */
  need: Need;
  /** The paper has no such exhibit, so `figures --published` neither draws it nor lists it as left out. */
  notInPaper?: true;
}

export interface Omission extends Remedy {
  /** `Table 12`. */
  name: string;
}

/** Merges the omissions that have the same cause into one, named like `Figure 5, Table 12`. */
export function byCause(omitted: Omission[]): Omission[] {
  const groups = groupBy(omitted, ({ reason, command }) => reason + command);
  return [...groups.values()].map((group) => ({
    ...present(group[0]),
    name: group.map(({ name }) => name).join(", "),
  }));
}
