import { present } from "../base/collections.js";
import { tokenize } from "../c/tokens.js";
import type { NamedText, Random } from "./ablation.js";
import { ablationOf, type Condition } from "./catalog.js";
import { readNamedText } from "./named-text.js";
import { renameSynthetic, renamingBetween } from "./renaming.js";

/** Each old name's new one, or undefined if some name did not get the same new name everywhere, as when scrambled. */
function consistentRenaming(intact: NamedText, ablated: string): Map<string, string> | undefined {
  const { before, after } = renamingBetween(intact, tokenize(ablated));
  const renaming = new Map(before.map((name, at) => [name, present(after[at])]));
  return before.every((name, at) => renaming.get(name) === after[at]) ? renaming : undefined;
}

/** A text before and after its condition. */
export interface BeforeAndAfter {
  intact: NamedText;
  ablated: string;
}

/** The new name of each function and global in a text, if the condition gives each name the same new one everywhere. */
function sharedRenaming({ intact, ablated }: BeforeAndAfter): Map<string, string> | undefined {
  const renaming = consistentRenaming(intact, ablated);
  for (const { declared } of intact.functions) {
    for (const { name } of [...declared.parameters, ...declared.locals]) renaming?.delete(name);
  }
  return renaming;
}

/** A twin's one edit is in the function, so its callees are intact. */
export const conditionOfCallees = (condition: Condition): Condition => (condition === "twin" ? "intact" : condition);

/**
 * The text of a function's callees under the function's condition. The function is ablated by itself, so that it is the
 * same with and without its callees. Where the condition keeps names distinct, a function or a global that both texts
 * name gets the same new name in both, and no other name of the callees gets that one.
 */
export function ablateCallees(
  callees: NamedText,
  caller: BeforeAndAfter,
  condition: Condition,
  random: Random,
): string {
  const ablation = ablationOf(conditionOfCallees(condition));
  if (!ablation.keepsLinks) return ablation.transform(callees, random, []);

  // The function's names take part in the draw, so that there are enough new names for both texts.
  const both = readNamedText(`${callees.text}\n\n${caller.intact.text}`, callees.dialect);
  const renaming = present(consistentRenaming(both, ablation.transform(both, random, [])));
  for (const [name, newName] of present(sharedRenaming(caller))) {
    const drawn = present(renaming.get(name));
    // Whichever name had drawn `newName` takes this one's draw in exchange.
    for (const [other, its] of renaming) if (its === newName) renaming.set(other, drawn);
    renaming.set(name, newName);
  }
  return renameSynthetic(callees, () => (name) => present(renaming.get(name)));
}

/** Says which function or global has another new name in the callees than in the function, or has another's. */
export function brokenLinkFault(callees: BeforeAndAfter, caller: BeforeAndAfter): string | undefined {
  const ours = sharedRenaming(caller) ?? new Map<string, string>();
  const owners = new Map([...ours].map(([name, newName]) => [newName, name]));
  for (const [name, newName] of sharedRenaming(callees) ?? []) {
    if ((ours.get(name) ?? newName) !== newName) return `gave ${name} another name than in the function`;
    const owner = owners.get(newName) ?? name;
    if (owner !== name) return `gave ${name} the name that ${owner} has in the function`;
  }
  return undefined;
}
