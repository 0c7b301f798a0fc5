import type { CodeAnswer } from "../../answer/answer.js";
import type { Item, NamedThing, View } from "../../corpus/item.js";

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

/**
 * A name with its position among the names of its kind, such as the second parameter. A position means the same in
 * every item, which lets the chance line score one item's names against the source of another.
 */
export interface PositionedName {
  kind: NamedThing["kind"];
  /** From 0. */
  position: number;
  name: string;
}

export function withPositions(things: readonly NamedThing[]): PositionedName[] {
  const counts = new Map<NamedThing["kind"], number>();
  return things.map(({ kind, name }) => {
    const position = counts.get(kind) ?? 0;
    counts.set(kind, position + 1);
    return { kind, position, name };
  });
}
