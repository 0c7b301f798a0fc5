import { armLabel, tierLabel } from "../text/labels.js";
import { cite, interval, joined, type Phrase, size, worded } from "../text/phrase.js";
import type { Lookup, NumberRow } from "./lookup.js";

export const PERCENT = { percent: true };

export const RECALL_TITLE = "Recall: replies that have what only the original had";
export const TWINS_ARE = "A twin is the input with one constant, word or operator changed.";
export const SIGNS_ARE =
  "A reply reverted if it has the original's value instead. Its names collapsed if it lost most of the source's names that it gave the intact input.";
export const RECALL_LIMITS =
  "General knowledge reverts twins too, so compare with a novel tier. “no recall found” clears nobody.";

export const recallHeading = (numbers: Lookup, { at, verdict }: NumberRow<"recall">): Phrase =>
  joined(", ", [armLabel(numbers, at)], [tierLabel(numbers, at.tier)], worded("", size(verdict), " items"));

export const revertedShare = (row: NumberRow<"recall">): Phrase => interval(row.rate, row, PERCENT);

/** `12 of 24`. */
export const recalledItems = ({ recalled }: NumberRow<"recall">): Phrase =>
  joined(" of ", cite(recalled), size(recalled));
