/** The names that the file-level pieces of a text declare and use, and which pieces depend on which. */
import { groupBy } from "../base/collections.js";
import { depthChange } from "./brackets.js";
import type { Variable } from "./declarations.js";
import { localDeclarations } from "./locals.js";
import type { Piece } from "./outline.js";
import { BOOLEAN_WORDS, codeTokens, type Token, words } from "./tokens.js";

const BEFORE_TYPE = words("typedef extern static const volatile __extension__");

function namesInDeclaration(tokens: readonly Token[]): string[] {
  const typeAt = tokens.findIndex(({ text }) => !BEFORE_TYPE.has(text));
  const names: string[] = [];
  let [depth, inInitialiser, enumDepth] = [0, false, -1];
  for (const [at, token] of tokens.entries()) {
    const [before, after] = [tokens[at - 1]?.text ?? "", tokens[at + 1]?.text ?? ""];
    depth += depthChange(token);
    if (token.text === "enum") enumDepth = depth + 1;
    if (depth === 0 && (token.text === "=" || token.text === ",")) inInitialiser = token.text === "=";
    if (at <= typeAt || inInitialiser || !(token.kind === "identifier" || BOOLEAN_WORDS.has(token.text))) continue;
    const isPlain = depth === 0 && /^(?:[;,=[(]|__attribute__)$/.test(after);
    const isEnumConstant = depth === enumDepth && /^[{,]$/.test(before) && /^[,=}]$/.test(after);
    // The `f` of `int (*f)(void)`.
    const isInParentheses = depth === 1 && before === "*" && tokens[at - 2]?.text === "(" && /^[)[(]$/.test(after);
    if (isPlain || isEnumConstant || isInParentheses) names.push(token.text);
  }
  return names;
}

/** The functions, variables, typedefs, enum constants and macros that a piece declares. Tags are not among them. */
export function namesDeclaredBy(piece: Piece): string[] {
  if (piece.kind === "function") {
    const result = piece.tokens.slice(0, piece.nameAt);
    return [piece.name, ...(result.some(({ text }) => text === "{") ? namesInDeclaration(result) : [])];
  }
  if (piece.kind !== "directive") return namesInDeclaration(piece.tokens);
  return /^#\s*define\s+(\w+)/.exec(piece.tokens[0]?.text ?? "")?.slice(1) ?? [];
}

/** The variables for which a piece sets storage aside, so none for a typedef, a prototype or an `extern`. */
export function variablesDefinedBy({ kind, tokens }: Piece): Variable[] {
  const [first] = tokens;
  if (kind !== "declaration" || !first || tokens.some(({ text }) => text === "extern")) return [];
  // Read as the first statement of a block.
  const [declaration] = localDeclarations([{ ...first, text: "{" }, ...tokens], 0);
  // At file level `Node make(Item);` is a prototype.
  const called = new Set(tokens.filter((_, at) => tokens[at + 1]?.text === "(").map(({ start }) => start));
  return declaration?.from === 1 ? declaration.variables.filter(({ start }) => !called.has(start)) : [];
}

function namesUsedBy({ kind, tokens }: Piece): string[] {
  const code = kind === "directive" ? codeTokens(tokens[0]?.text.slice(1) ?? "") : tokens;
  return code.filter((token) => token.kind === "identifier").map(({ text }) => text);
}

/** Makes a look-up from a name to the pieces that `namesOf` lists it for, in the order of the text. */
export function piecesByName(pieces: readonly Piece[], namesOf: (piece: Piece) => string[]): (name: string) => Piece[] {
  const entries = pieces.flatMap((piece) => namesOf(piece).map((name) => ({ name, piece })));
  const groups = groupBy(entries, ({ name }) => name);
  return (name) => groups.get(name)?.map(({ piece }) => piece) ?? [];
}

/**
 * The pieces of `start` and all that they depend on, directly or not. `piecesFor` says which pieces a name brings in,
 * and is asked once for each name. The names in `ignored` bring in nothing.
 */
export function reachablePieces(
  start: Iterable<Piece>,
  piecesFor: (name: string, reached: ReadonlySet<Piece>) => Piece[],
  ignored: Iterable<string>,
): Set<Piece> {
  const reached = new Set(start);
  const seen = new Set(ignored);
  for (const piece of reached) {
    for (const name of namesUsedBy(piece)) {
      if (seen.has(name)) continue;
      seen.add(name);
      for (const needed of piecesFor(name, reached)) reached.add(needed);
    }
  }
  return reached;
}

/** Whether a declaration also defines a type, as in `struct point { int x; } origin;`. */
export const definesType = ({ tokens }: Piece): boolean =>
  tokens.find(({ text }) => text === "{" || text === "=")?.text === "{";
