import { present } from "../../base/collections.js";
import { RAW_ARM } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import type { Reply } from "../../models/model.js";
import type { Cell, RefineRun } from "./evidence.js";

/** What one arm has to show for one cell. Ghidra's own text stands as the raw arm's reply. */
export interface ArmOutput {
  cell: Cell;
  item: Item;
  input: string;
  reply: Pick<Reply, "text" | "stop">;
}

/** The raw arm of a refine run, then its calls. */
export function armOutputs({ tiers, calls }: RefineRun): ArmOutput[] {
  const items = new Map(tiers.flatMap((tier) => tier.items.map((item) => [`${tier.name}/${item.id}`, item])));
  const raw = tiers.flatMap(({ name, levels, items }) =>
    items.flatMap((item) =>
      levels.map((level): ArmOutput => {
        const { text } = present(item.levels[level]);
        const cell = {
          arm: RAW_ARM,
          tier: name,
          item: item.id,
          level,
          condition: "intact",
          draw: 0,
          repeat: 0,
        } as const;
        return { cell, item, input: text, reply: { text, stop: "end" } };
      }),
    ),
  );
  const refined = calls.map(({ input, reply, promptDigest: _, ...cell }) => ({
    cell,
    item: present(items.get(`${cell.tier}/${cell.item}`)),
    input,
    reply,
  }));
  return [...raw, ...refined];
}
