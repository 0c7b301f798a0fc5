import { present } from "../base/collections.js";
import { localDeclarations } from "../c/declarations.js";
import { readDefinition } from "../c/functions.js";
import { checkedTokens } from "../c/limits.js";
import { definitionsIn } from "../c/outline.js";
import { isFreeName, type Token } from "../c/tokens.js";
import { DIALECTS, type Dialect, recogniseDialect } from "../decompilers/dialect.js";
import type { NamedText } from "./ablation.js";

/**
 * Reads decompiled text for a condition to work on. Its synthetic identifiers are whatever it declares (the function,
 * its parameters and locals, so also `__ptr`) and the decompiler's names for other functions and data. Labels, types,
 * members and library functions are not among them. Throws an InputError past the limits on size and nesting.
 */
export function readNamedText(text: string, dialect: Dialect = DIALECTS[recogniseDialect(text)]): NamedText {
  const tokens = checkedTokens(text);
  const functions = definitionsIn(tokens).map((definition) => ({
    definition,
    declared: readDefinition(definition),
    declarations: localDeclarations(definition.tokens, definition.bodyAt),
  }));
  const named = functions.flatMap(({ declared }) => [declared, ...declared.parameters, ...declared.locals]);
  const isSynthetic = new Map(named.map(({ name }) => [name, true]));
  const synthetic = new Map<number, Token>();
  tokens.forEach(({ text: name }, at) => {
    if (!isFreeName(tokens, at)) return;
    if (!isSynthetic.has(name)) isSynthetic.set(name, (dialect.madeUpKind(name) ?? "label") !== "label");
    if (isSynthetic.get(name)) synthetic.set(at, present(tokens[at]));
  });
  return { text, dialect, tokens, functions, synthetic };
}
