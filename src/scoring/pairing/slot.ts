import type { Condition } from "../../ablation/catalog.js";
import type { Level } from "../../base/vocabulary.js";
import type { ReplyCode } from "../../c/reply/reply.js";
import type { Item } from "../../corpus/item.js";

/** A source variable, and what a reply calls it. */
export interface Slot {
  /** An index into `Item.variables`. */
  variable: number;
  /** Null when the reply has no name for it. */
  name: string | null;
}

export interface Refinement {
  item: Item;
  level: Level;
  condition: Condition;
  /** The code in the prompt: the item's decompilation under the condition. */
  input: string;
  reply: ReplyCode;
}
