import { present } from "../base/collections.js";
import { replaceSpans, tokenize } from "../c/tokens.js";
import type { Dialect } from "../decompilers/dialect.js";
import type { NamedText, Random } from "./ablation.js";
import { ablationOf, type Condition } from "./catalog.js";
import { readNamedText } from "./named-text.js";
import { renamingBetween } from "./renaming.js";

/** Each old name's new one, or undefined if some name did not get the same new name everywhere, as when scrambled. */
function consistentRenaming(intact: NamedText, ablated: string): Map<string, string> | undefined {
  const { before, after } = renamingBetween(intact, tokenize(ablated));
  const renaming = new Map(before.map((name, at) => [name, present(after[at])]));
  return before.every((name, at) => renaming.get(name) === after[at]) ? renaming : undefined;
}

/**
 * The text of a function's callees under the condition that made `input` of the function's text `intact`. The function
 * is ablated by itself, so that it is the same with and without its callees. Where the condition keeps names distinct,
 * a function or a global that both texts name gets the same new name in both. A twin's one edit is in the function.
 */
export function ablateCallees(
  callees: string,
  { intact, input, dialect }: { intact: string; input: string; dialect: Dialect },
  condition: Condition,
  random: Random,
): string {
  if (condition === "twin" || callees === "") return callees;
  const ablation = ablationOf(condition);
  const named = readNamedText(callees, dialect);
  const ablated = ablation.transform(named, random, []);
  if (!ablation.renames) return ablated;

  const caller = readNamedText(intact, dialect);
  const [wanted, renaming] = [consistentRenaming(caller, input), consistentRenaming(named, ablated)];
  if (!wanted || !renaming) return ablated;
  const own = new Set(
    caller.functions.flatMap(({ declared }) => [...declared.parameters, ...declared.locals]).map(({ name }) => name),
  );
  for (const [name, newName] of wanted) {
    const drawn = renaming.get(name);
    if (own.has(name) || drawn === undefined) continue;
    // Whichever name of the callees had drawn `newName` takes this one's draw in exchange.
    for (const [other, its] of renaming) if (its === newName) renaming.set(other, drawn);
    renaming.set(name, newName);
  }
  const edits = Array.from(named.synthetic.values(), (token) => ({
    ...token,
    text: present(renaming.get(token.text)),
  }));
  return replaceSpans(callees, edits);
}
