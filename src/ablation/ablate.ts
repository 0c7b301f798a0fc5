import type { Condition } from "../base/vocabulary.js";
import type { Random } from "./condition.js";
import { ABLATIONS } from "./conditions/index.js";
import { rates } from "./survival.js";

export interface Ablated {
  text: string;
  /** The share of same-name pairs of occurrences that still share a name. Null with no pairs. */
  survival: number | null;
  /** The survival to expect if every occurrence were redrawn. Null with no pairs. */
  chance: number | null;
  /** A condition other than `intact` gave the text back as it was, as `alpha` must when there is one identifier. */
  unchanged: boolean;
}

/** The text under a condition, without measuring it. */
export function applyCondition(text: string, condition: Condition, random: Random): string {
  return ABLATIONS[condition].transform(text, random);
}

/** Puts decompiled code under a condition. Throws an InputError past the limits on size and nesting. */
export function ablate(intact: string, condition: Condition, random: Random): Ablated {
  const text = applyCondition(intact, condition, random);
  const { survival } = ABLATIONS[condition].observe({ intact, ablated: text });
  return { text, ...rates(survival), unchanged: condition !== "intact" && text === intact };
}
