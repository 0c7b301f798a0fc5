import { unique } from "../../../base/collections.js";
import { calleeNames } from "../../../c/expressions.js";
import { namesDeclaredBy } from "../../../c/file-scope.js";
import { readFunctions } from "../../../c/functions.js";
import { outline, type Piece } from "../../../c/outline.js";
import { codeTokens, isFreeName, tokenize } from "../../../c/tokens.js";
import type { Counterparts } from "./counterparts.js";
import { isSupplied } from "./support.js";

/** The names that a candidate uses and does not define. `declared` are those that it gives a type. */
export interface UndefinedNames {
  names: string[];
  declared: ReadonlySet<string>;
  called: ReadonlySet<string>;
}

/** Whether a piece is a prototype or an `extern`, and so defines nothing. */
function onlyDeclares({ kind, tokens }: Piece): boolean {
  if (kind !== "declaration" || tokens.some(({ text }) => /^(?:typedef|=|\{)$/.test(text))) return false;
  return tokens[0]?.text === "extern" || tokens.at(-2)?.text === ")";
}

export function undefinedNamesIn(code: string): UndefinedNames {
  const pieces = outline(tokenize(code));
  const declared = new Set(pieces.filter(onlyDeclares).flatMap(namesDeclaredBy));
  const tokens = codeTokens(code);
  const isExtern = ({ start }: { start: number }): boolean =>
    /\bextern\b[^;]*$/.test(code.slice(Math.max(0, start - 80), start));
  const variables = readFunctions(code).flatMap(({ parameters, locals }) => [...parameters, ...locals]);
  for (const { name } of variables.filter(isExtern)) declared.add(name);
  const defined = new Set([
    ...pieces.filter((piece) => !onlyDeclares(piece)).flatMap(namesDeclaredBy),
    ...variables.filter((variable) => !isExtern(variable)).map(({ name }) => name),
    ...tokens
      .filter((_, at) => /^(?:goto|struct|union|enum)$/.test(tokens[at - 1]?.text ?? ""))
      .map(({ text }) => text),
  ]);
  const used = pieces
    .filter((piece) => piece.kind === "function")
    .flatMap((piece) => piece.tokens.filter((_, at, all) => isFreeName(all, at) && all[at + 1]?.kind !== "identifier"));
  const names = unique(used.map(({ text }) => text)).filter(
    (name) => !defined.has(name) && !isSupplied(name) && !name.endsWith("_t"),
  );
  return { names, declared, called: calleeNames(tokens) };
}

/**
 * Maps each undefined name of a candidate to the one of Ghidra's `symbols` that it stands for.
 *
 * 1. A name that equals a symbol stands for it. This is skipped for a mere renaming, which may have shuffled the names.
 * 2. A name stands for the symbol that Ghidra's text has in the same places.
 * 3. If one name and one symbol are left, they belong together, provided that both are called or neither is.
 */
export function bindToSymbols(
  { names: needed, called }: UndefinedNames,
  symbols: readonly string[],
  found: Counterparts,
): Map<string, string> {
  const bound = new Map<string, string>();
  const unbound = (): string[] => symbols.filter((symbol) => ![...bound.values()].includes(symbol));
  if (!found.isRenaming) for (const symbol of symbols) if (needed.includes(symbol)) bound.set(symbol, symbol);
  for (const symbol of unbound()) {
    const name = found.nameOf(symbol);
    if (name && needed.includes(name) && !bound.has(name)) bound.set(name, symbol);
  }
  const printed = unique(found.ghidra.map(({ text }) => text));
  const [lone, ...others] = unbound().filter((symbol) => printed.includes(symbol));
  const [name, ...more] = needed.filter((each) => !bound.has(each));
  const isPair = lone && name && others.length + more.length === 0;
  if (isPair && called.has(name) === calleeNames(found.ghidra).has(lone)) bound.set(name, lone);
  return bound;
}
