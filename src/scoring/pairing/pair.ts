import type { Condition } from "../../ablation/catalog.js";
import { answerOfView } from "../../answer/answer.js";
import { present } from "../../base/collections.js";
import type { Level, Pairing } from "../../base/vocabulary.js";
import type { ReplyCode } from "../../c/reply/reply.js";
import type { Item } from "../../corpus/item.js";
import { accepted } from "../similarity.js";
import { subtokenF1 } from "../words.js";
import { pairByDeclaration } from "./by-declaration.js";
import { pairBySite } from "./by-site.js";
import { readNames, withMatch } from "./paired-names.js";
import type { Slot } from "./slot.js";

export interface Refinement {
  item: Item;
  level: Level;
  condition: Condition;
  /** The code in the prompt. */
  input: string;
  reply: ReplyCode;
}

/**
 * A reply's names, each with the source variable that it is scored against. Null if the item has no sites to pair by.
 * This loads no embedder, so `match` goes by the words in the names, as the metric `subtoken` does.
 */
export function pairNames(pairing: Pairing, { item, level, input, reply }: Refinement): Slot[] | null {
  if (pairing === "declaration") return pairByDeclaration({ item, answer: reply });
  const view = item.levels[level];
  if (!view) return null;
  const call = { item, view, input, answer: { ...reply, kind: "code" } } as const;
  if (pairing === "site") {
    const slots = pairBySite(call);
    return slots && (slots.followed ?? slots.byPosition);
  }
  const rules = { pairings: [pairing], unnamed: "zero-gain" } as const;
  const names = readNames(call, rules, readNames({ ...call, input: view.text, answer: answerOfView(view) }, rules));
  const { match } = withMatch(call, names, accepted(subtokenF1())).paired;
  return present(match).pairs.map(({ variable, name }) => ({ variable, name: name || null }));
}
