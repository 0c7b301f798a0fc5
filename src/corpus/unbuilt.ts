import { unlessBadInput } from "../base/errors.js";
import type { TestedItem } from "./item.js";
import { describeItem } from "./source/describe.js";
import { itemIds, readSource } from "./store/folder.js";
import { itemPath } from "./store/layout.js";

/** A tier's items read from their sources alone, with no views. `faults` says why any other .c file is no item. */
export function readUnbuilt(root: string, tier: string): { items: TestedItem[]; faults: string[] } {
  const faults: string[] = [];
  const read = (id: string): TestedItem => {
    const source = readSource(root, tier, id);
    const { target, variables, difficulty } = describeItem(source, id, itemPath(tier, id));
    return { tier, id, source, target, variables, difficulty, levels: {} };
  };
  return { items: itemIds(root, tier).flatMap((id) => unlessBadInput(() => read(id), faults) ?? []), faults };
}
