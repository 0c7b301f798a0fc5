/**
 * A call through a pointer may take a function for one of another type. The caller may then read a result that was never
 * given, and the callee an argument. Either is a leftover register. These texts put unset variables there instead.
 */
import { groupBy, present } from "../base/collections.js";
import { endsOperand, isCallee, postfixStart } from "./expressions.js";
import type { Replacement } from "./linkage.js";
import { type Definition, functionsByName, type Piece } from "./outline.js";
import { expandedHeadOf, kindsOf, spell } from "./prototype.js";
import { isFreeName, replaceSpans, type Token, TYPE_KEYWORDS } from "./tokens.js";

/** `(*)(`, `(*compare)(` or `(*table[4])(`, or an alias that may be of a function's type. */
const FUNCTION_TYPE = /\( ?(?:__\w+ )?\*[\w *]{0,80}(?:\[\w*\])?\) ?\(|\b(?:typedef|using \w+ ?=)[^;{(]{0,200}\(/;

const insertion = (at: number, text: string): Replacement => ({ start: at, end: at, text });

/** Its result fills the register for an integer and the one for a float. */
const LEAVE = `struct mf_results { long integer; double real; };
static struct mf_results mf_leave(void *mf_unused) { struct mf_results mf_unset; return mf_unset; }
`;

/** Whether a piece is one of memfloor's own wrappers, which take the candidate's address on purpose. */
const isWrapper = ({ tokens }: Piece): boolean => tokens[1]?.text.startsWith("mf_") ?? false;

/** The functions that a caller may know by another type: their address is taken, or a call precedes their declaration. */
function looselyCalled(pieces: readonly Piece[]): Definition[] {
  const definitions = functionsByName(pieces);
  const [declared, loose] = [new Set<Definition>(), new Set<Definition>()];
  for (const piece of pieces.filter((each) => !isWrapper(each))) {
    const { tokens } = piece;
    for (let at = 0; at < tokens.length; at++) {
      const definition = isFreeName(tokens, at) ? definitions.get(present(tokens[at]).text) : undefined;
      if (!definition) continue;
      if (!isCallee(tokens, at)) loose.add(definition);
      else if (piece.kind !== "function" || at < piece.bodyAt) declared.add(definition);
      else if (!declared.has(definition)) loose.add(definition);
    }
  }
  return [...definitions.values()].filter((definition) => loose.has(definition));
}

/**
 * The code in which each function that may be called by another type sets only the register of its own result, if it has
 * one. No text if there is no such function. `pieces` are the code's outline.
 */
export function withUnsetResultRegisters(code: string, pieces: readonly Piece[]): string[] {
  const isVoid = (definition: Definition): boolean =>
    kindsOf(expandedHeadOf(definition, code), definition.name).result === "void";
  const loose = looselyCalled(pieces);
  // Code that names no type of a function has no cast to one. Its comparator for `qsort` is called as it is defined.
  const doubtful = loose.length > 0 && FUNCTION_TYPE.test(code) ? loose : loose.filter(isVoid);
  const edits = doubtful
    .sort((a, b) => a.start - b.start)
    .map(({ tokens, bodyAt }) =>
      insertion(present(tokens[bodyAt]).end, " char mf_leaving __attribute__((cleanup(mf_leave))); "),
    );
  return edits.length > 0 ? [LEAVE + replaceSpans(code, edits)] : [];
}

/** Wraps a pointer to a function so that a call fills every argument register. Anything else stays as it is. */
const PADDED = `template <class F> F &&mf_padded(F &&other) { return (F &&)other; }
template <class R, class... A> auto mf_padded(R (*pointer)(A...)) {
  return [pointer](A... given) -> R {
    long r; double x;
    return ((R (*)(A..., ...))pointer)((A &&)given..., r, r, r, r, r, r, x, x, x, x, x, x, x, x);
  };
}
`;

/** No type in a cast comes near this many tokens. */
const LONGEST_CAST = 64;

/** The first token of what the parenthesis at `open` calls, if that is a variable or an expression. */
function calleeStart(tokens: readonly Token[], open: number, variables: ReadonlySet<string>): number | undefined {
  const start = postfixStart(tokens, open - 1);
  const [first, before] = [tokens[start], tokens[start - 1]];
  const followsType = before?.kind === "identifier" || TYPE_KEYWORDS.has(before?.text ?? "");
  if (first?.text !== "(") {
    const last = present(tokens[open - 1]);
    const isVariable = first?.kind === "identifier" && (last.text === "]" || variables.has(last.text));
    return isVariable && !followsType && before?.text !== ">" && before?.text !== "::" ? start : undefined;
  }
  if (before?.text === ">") {
    const from = Math.max(0, start - LONGEST_CAST);
    const cast = tokens.slice(from, start).findLastIndex(({ text }) => text === "reinterpret_cast");
    if (cast >= 0) return from + cast;
  }
  // `int (*p)(int)` is a type, and `F(f)(x)` or `lookup(f)(x)` is a call.
  if (followsType) return tokens[start + 1]?.text === "*" ? undefined : start - 1;
  return endsOperand(tokens, open - 1) || variables.has(spell(tokens.slice(start + 1, open - 1))) ? start : undefined;
}

/**
 * For C++: one text for each variable or expression that the code calls, in which those calls also pass unset variables.
 * No text if the code names no type of a function, since it then has no cast to one.
 */
export function withPaddedPointerCalls(code: string, pieces: readonly Piece[]): string[] {
  if (!FUNCTION_TYPE.test(code)) return [];
  const variables = new Set(
    pieces.flatMap(({ tokens }) =>
      tokens.flatMap(({ kind, text }, at) => (kind === "identifier" && !isCallee(tokens, at) ? text : [])),
    ),
  );
  const callees = pieces.flatMap((piece) => {
    if (piece.kind !== "function") return [];
    const { tokens, bodyAt } = piece;
    return tokens.flatMap(({ text }, open) => {
      const start = open > bodyAt && text === "(" ? calleeStart(tokens, open, variables) : undefined;
      return start === undefined ? [] : [tokens.slice(start, open)];
    });
  });
  return [...groupBy(callees, spell).values()].map((same) => {
    const edits = same.flatMap((callee) => [
      insertion(present(callee[0]).start, "mf_padded("),
      insertion(present(callee.at(-1)).end, ")"),
    ]);
    return PADDED + replaceSpans(code, edits);
  });
}
