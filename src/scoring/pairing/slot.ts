import type { CodeAnswer } from "../../answer/answer.js";
import type { Item, View } from "../../corpus/item.js";

/** A source variable, and what a reply calls it. */
export interface Slot {
  /** An index into `Item.variables`. */
  variable: number;
  /** Null when the reply has no name for it. */
  name: string | null;
}

/** A call whose reply holds code. */
export interface CallToPair {
  item: Item;
  view: View;
  /** The code in the prompt: the view's text under the call's condition. */
  input: string;
  answer: Pick<CodeAnswer, "code" | "target">;
}
