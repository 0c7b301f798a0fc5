import { memoized } from "../base/memoized.js";
import { readDefinition } from "../c/functions.js";
import { checkedTokens } from "../c/limits.js";
import { localDeclarations } from "../c/locals.js";
import { definitionsIn } from "../c/outline.js";
import { isFreeName, type Token } from "../c/tokens.js";
import { DIALECTS, type Dialect, recogniseDialect } from "../decompilers/dialect.js";
import { THUNK_PREFIX } from "../decompilers/name-forms.js";
import type { NamedFunction, NamedText } from "./ablation.js";
import { nameUses } from "./name-uses.js";

const THUNK = new RegExp(`^${THUNK_PREFIX}`);

/** For each token, whether it follows `.` or `->`, or stands inside the braces of a struct that is defined above a function. */
function memberMask(tokens: readonly Token[], functions: readonly NamedFunction[]): boolean[] {
  const firstFunction = functions[0]?.definition.start ?? 0;
  let depth = 0;
  return tokens.map(({ text, start }, at) => {
    if (start >= firstFunction) return !isFreeName(tokens, at);
    depth += Number(text === "{") - Number(text === "}");
    return depth > 0;
  });
}

/**
 * Reads decompiled text for a condition to work on. Its synthetic identifiers are whatever it declares (the function,
 * its parameters and locals, so also `__ptr`), the function's thunks, and the decompiler's names for other functions, data
 * and fields. Labels, types, other members and library functions are not among them.
 * Throws an InputError past the limits on size and nesting.
 */
export function readNamedText(text: string, dialect: Dialect = DIALECTS[recogniseDialect(text)]): NamedText {
  const tokens = checkedTokens(text);
  const functions = definitionsIn(tokens).map((definition) => ({
    definition,
    declared: readDefinition(definition),
    declarations: localDeclarations(definition.tokens, definition.bodyAt),
  }));
  const named = functions.flatMap(({ declared }) => [declared, ...declared.parameters, ...declared.locals]);
  const declared = new Set(named.map(({ name }) => name));
  const isOwnThunk = (name: string): boolean =>
    THUNK.test(name) && functions.some((each) => each.declared.name === name.replace(THUNK, ""));
  const uses = dialect.mayNameGlobal && nameUses(tokens, functions);
  const kindOf = memoized((name: string) => name, dialect.madeUpKind);
  const isMember = memberMask(tokens, functions);
  const synthetic = new Map<number, Token>();
  for (const [at, token] of tokens.entries()) {
    if (token.kind !== "identifier") continue;
    const name = token.text;
    const kind = kindOf(name);
    const isInventedGlobal = !kind && uses?.get(name) === "value" && dialect.mayNameGlobal?.(name);
    const isOwn = isMember[at]
      ? kind === "field"
      : declared.has(name) || (kind && kind !== "label") || isInventedGlobal || isOwnThunk(name);
    if (isOwn) synthetic.set(at, token);
  }
  return { text, dialect, tokens, functions, synthetic };
}
