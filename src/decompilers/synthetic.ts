import { readDefinition } from "../c/functions.js";
import { checkedTokens } from "../c/limits.js";
import { definitionsIn } from "../c/outline.js";
import { isFreeName, type Token } from "../c/tokens.js";
import { ghidraNameKind } from "./ghidra/names.js";

export interface NamedText {
  /** All of them, comments included. */
  tokens: Token[];
  /** The indexes of the tokens that are synthetic identifiers. */
  places: number[];
}

/**
 * Finds the synthetic identifiers: whatever the text declares (the function, its parameters and locals, so also
 * `__ptr`) and Ghidra's names for other functions and data. Never a label, a type, a member or a library function.
 */
export function findSynthetic(text: string): NamedText {
  const tokens = checkedTokens(text);
  const declared = definitionsIn(tokens)
    .map(readDefinition)
    .flatMap((definition) => [definition, ...definition.parameters, ...definition.locals]);
  const verdicts = new Map(declared.map(({ name }) => [name, true]));
  const places: number[] = [];
  tokens.forEach(({ text: name }, at) => {
    if (!isFreeName(tokens, at)) return;
    if (!verdicts.has(name)) verdicts.set(name, (ghidraNameKind(name) ?? "label") !== "label");
    if (verdicts.get(name)) places.push(at);
  });
  return { tokens, places };
}
