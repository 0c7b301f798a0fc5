import type { Subset } from "../../plan/schema.js";
import type { Grid } from "./grid.js";
import type { TierDesign } from "./scored-tier.js";

/** The ids of a tier's items that a subset holds. */
export function subsetItems(subset: Subset, { name, items }: TierDesign): Set<string> {
  const ids = items.map(({ id }) => id);
  if ("first" in subset) return new Set(ids.slice(0, subset.first));
  const listed = new Set(subset.items[name]);
  return new Set(ids.filter((id) => listed.has(id)));
}

export function ofItems(grid: Grid, items: ReadonlySet<string>): Grid {
  return new Map([...grid].filter(([item]) => items.has(item)));
}
