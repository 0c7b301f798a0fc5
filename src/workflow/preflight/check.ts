import type { Progress } from "../../base/progress.js";
import type { Level } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import type { Plan } from "../../plan/schema.js";
import type { PreflightCheck } from "../../registration/record.js";

export interface TierInUse {
  name: string;
  /** The levels at which some run uses the tier. */
  levels: Level[];
  items: Item[];
}

/** What the checks look at. */
export interface PreflightInput {
  root: string;
  plan: Plan;
  /** The files to be registered, by path. */
  files: Map<string, Buffer>;
  tiers: TierInUse[];
  /** The items of each tier that a pilot used. */
  leftOut?: Record<string, string[]>;
  progress: Progress;
}

export type CheckResult = Omit<PreflightCheck, "name">;

const MOST_NAMED = 5;

/** The first five names, as in "a, b, c, d, e and 3 more". */
export function listSome(names: string[]): string {
  const rest = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
