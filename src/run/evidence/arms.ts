import type { Condition } from "../../ablation/catalog.js";
import { type Answer, answerOfCall, answerOfView } from "../../answer/answer.js";
import { present } from "../../base/collections.js";
import { RAW_ARM } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import type { Call, Cell, RefineRun } from "./evidence.js";

/** What one arm produced for one cell. */
export interface ArmOutput {
  cell: Cell;
  item: Item;
  /** The code in the prompt. */
  input: string;
  /** The whole reply. For the raw arm, the decompiler's own text. */
  text: string;
  answer: Answer;
}

/** The part of a refine run that says what each arm was given, and what it gave back. */
export interface RefineCalls {
  tiers: readonly Pick<RefineRun["tiers"][number], "name" | "levels" | "items">[];
  calls: readonly Call[];
}

/** The raw arm of a refine run, then its calls, or only those under `conditions`. Each reply is read in its turn. */
export function* armOutputs({ tiers, calls }: RefineCalls, conditions?: readonly Condition[]): Generator<ArmOutput> {
  const items = new Map<string, Item>();
  for (const { name: tier, levels, items: ofTier } of tiers) {
    for (const item of ofTier) {
      items.set(`${tier}/${item.id}`, item);
      for (const level of levels) {
        const view = present(item.levels[level]);
        const cell: Cell = { arm: RAW_ARM, tier, item: item.id, level, condition: "intact", draw: 0, repeat: 0 };
        yield { cell, item, input: view.text, text: view.text, answer: answerOfView(view) };
      }
    }
  }
  for (const { input, reply, promptDigest: _, ...cell } of calls) {
    if (conditions && !conditions.includes(cell.condition)) continue;
    const item = present(items.get(`${cell.tier}/${cell.item}`));
    yield { cell, item, input, text: reply.text, answer: answerOfCall({ input, reply }) };
  }
}
