import type { Pairing } from "../../base/vocabulary.js";
import { pairByDeclaration } from "./by-declaration.js";
import { pairBySite } from "./by-site.js";
import type { Refinement, Slot } from "./slot.js";

export type { Refinement, Slot };

const PAIRERS: Record<Pairing, (refinement: Refinement) => Slot[] | null> = {
  declaration: pairByDeclaration,
  site: pairBySite,
};

/** A reply's names, each with the source variable that it is scored against. Null if the item has no sites to pair by. */
export function pairNames(pairing: Pairing, refinement: Refinement): Slot[] | null {
  return PAIRERS[pairing](refinement);
}
