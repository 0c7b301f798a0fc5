import type { Level } from "../base/vocabulary.js";
import type { TestedItem } from "../corpus/item.js";

/** Text that claims to be an item's function: Ghidra's own, or a refiner's whole reply. */
export interface Candidate {
  item: TestedItem;
  level: Level;
  text: string;
}

/** A graded instrument's reading of one candidate. */
export interface Grade {
  /** From 0 to 1. Null when the instrument cannot score this candidate; `detail` then says why. */
  score: number | null;
  detail?: string;
  counterexample?: string;
}

/** Ways in which a refiner obeys its prompt, none of which may cost a pass (the paper's Table 11). */
export const DISGUISES = ["renamed", "commented", "fenced"] as const;
export type Disguise = (typeof DISGUISES)[number];
