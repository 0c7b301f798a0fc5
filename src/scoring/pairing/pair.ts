import type { Condition } from "../../ablation/catalog.js";
import type { Level, Pairing } from "../../base/vocabulary.js";
import type { ReplyCode } from "../../c/reply/reply.js";
import type { Item } from "../../corpus/item.js";
import { pairBySite } from "./by-site.js";
import type { CallToPair, Slot } from "./slot.js";

/** The paper's pairing: parameters with parameters and locals with locals, by position, up to the shorter list. */
function pairByDeclaration({ item, answer: { target } }: Pick<CallToPair, "item" | "answer">): Slot[] {
  const remaining = { parameter: target.parameters.values(), local: target.locals.values() };
  return item.variables.flatMap(({ kind }, variable) => {
    const declared = kind === "parameter" || kind === "local" ? remaining[kind].next().value : undefined;
    return declared ? { variable, name: declared.name || null } : [];
  });
}

/** Each gives null if it cannot pair this view at all. */
export const PAIRERS: Record<Pairing, (call: CallToPair) => Slot[] | null> = {
  declaration: pairByDeclaration,
  site: pairBySite,
};

export interface Refinement {
  item: Item;
  level: Level;
  condition: Condition;
  /** The code in the prompt. */
  input: string;
  reply: ReplyCode;
}

/** A reply's names, each with the source variable that it is scored against. Null if the item has no sites to pair by. */
export function pairNames(pairing: Pairing, { item, level, input, reply }: Refinement): Slot[] | null {
  const view = item.levels[level];
  if (pairing === "declaration") return pairByDeclaration({ item, answer: reply });
  return view ? PAIRERS[pairing]({ item, view, input, answer: reply }) : null;
}
