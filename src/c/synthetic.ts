import { readFunctions } from "./functions.js";
import { ghidraNameKind } from "./ghidra-names.js";
import { codeTokens, isFreeName, type Token } from "./tokens.js";

/**
 * Every occurrence of a synthetic identifier, in order: whatever the text declares (the function, its parameters
 * and locals, so also `__ptr`) and Ghidra's names for other functions and data. Never a label, a type, a member or
 * a library function.
 */
export function syntheticOccurrences(text: string): Token[] {
  const declared = readFunctions(text).flatMap((definition) => [
    definition,
    ...definition.parameters,
    ...definition.locals,
  ]);
  const verdicts = new Map(declared.map(({ name }) => [name, true]));
  const isSynthetic = (name: string) => {
    let verdict = verdicts.get(name);
    if (verdict === undefined) {
      verdict = (ghidraNameKind(name) ?? "label") !== "label";
      verdicts.set(name, verdict);
    }
    return verdict;
  };
  return codeTokens(text).filter((token, at, tokens) => isFreeName(tokens, at) && isSynthetic(token.text));
}
