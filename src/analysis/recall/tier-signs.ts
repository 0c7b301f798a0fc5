import type { Level } from "../../base/vocabulary.js";
import { callsOf, type ScoredTier } from "../scores/scored-tier.js";
import { type ItemSigns, recallSigns } from "./signs.js";

export const signsKey = (arm: string, levels: readonly Level[]): string => `${arm}/${levels}`;

/** The signs of recall in one refiner's replies to the twins of a tier. `levels` are those that count. */
export function signsOn(tier: ScoredTier, arm: string, levels = tier.levels): ItemSigns[] {
  const given = tier.signs?.get(signsKey(arm, levels));
  if (given) return given;
  const twins = callsOf(tier, { arm, condition: "twin" }).filter(({ cell }) => levels.includes(cell.level));
  return recallSigns(twins, callsOf(tier, { arm, condition: "intact" }));
}
