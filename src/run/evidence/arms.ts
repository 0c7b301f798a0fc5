import type { Condition } from "../../ablation/catalog.js";
import { type Answer, answerOfCall, answerOfView } from "../../answer/answer.js";
import { present } from "../../base/collections.js";
import { RAW_ARM } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import type { Cell, RefineRun } from "./evidence.js";

/** What one arm produced for one cell. */
export interface ArmOutput {
  cell: Cell;
  item: Item;
  /** The whole reply. For the raw arm, the decompiler's own text. */
  text: string;
  answer: Answer;
}

/** The raw arm of a refine run, then its calls under these conditions. */
export function armOutputs(run: RefineRun, conditions: readonly Condition[] = run.spec.conditions): ArmOutput[] {
  const raw = run.tiers.flatMap(({ name: tier, levels, items }) =>
    items.flatMap((item) =>
      levels.map((level): ArmOutput => {
        const view = present(item.levels[level]);
        const cell: Cell = { arm: RAW_ARM, tier, item: item.id, level, condition: "intact", draw: 0, repeat: 0 };
        return { cell, item, text: view.text, answer: answerOfView(view) };
      }),
    ),
  );
  const items = new Map(raw.map(({ cell, item }) => [`${cell.tier}/${cell.item}`, item]));
  const refined = run.calls
    .filter(({ condition }) => conditions.includes(condition))
    .map(({ input, reply, promptDigest: _, ...cell }) => ({
      cell,
      item: present(items.get(`${cell.tier}/${cell.item}`)),
      text: reply.text,
      answer: answerOfCall({ input, reply }),
    }));
  return [...raw, ...refined];
}
