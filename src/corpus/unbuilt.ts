import { InputError } from "../base/errors.js";
import type { TestedItem } from "./item.js";
import { describeItem } from "./source/describe.js";
import { itemIds } from "./store/tier.js";
import { itemPath, readSource } from "./tiers.js";

/** A tier's items as their sources stand now, with no decompilations, and what is wrong with each file that is none. */
export function readUnbuilt(root: string, tier: string): { items: TestedItem[]; faults: string[] } {
  const faults: string[] = [];
  const items = itemIds(root, tier).flatMap((id) => {
    try {
      const source = readSource(root, tier, id);
      const { target, variables, difficulty } = describeItem(source, id, itemPath(tier, id));
      return { tier, id, source, target, variables, difficulty, levels: {} };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
      return [];
    }
  });
  return { items, faults };
}
