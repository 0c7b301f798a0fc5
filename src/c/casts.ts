import { type Token, TYPE_KEYWORDS, words } from "./tokens.js";

/** A parenthesis after one of these opens a condition or an operand, never a cast. */
export const OWN_PARENTHESES = words("if while for switch sizeof");
const OPERAND_STARTS = words("( * & - ~ ! ++ --");
const TYPE_NAME = /^(?:[wq] )+(?:\* (?:q )?)*(?:\( (?:\* )+\) (?:\( (?:[wq*,] )*\) )?)?(?:\[ n \] )*\) /;
const LONGEST_TYPE_NAME = 24;

const QUALIFIERS = words("const volatile restrict");

/** A token as `TYPE_NAME` sees it: a qualifier, another word, a number or itself. */
function shapeOf({ kind, text }: Token): string {
  if (QUALIFIERS.has(text)) return "q ";
  if (kind === "identifier" || TYPE_KEYWORDS.has(text)) return "w ";
  return kind === "number" ? "n " : `${kind === "punctuation" ? text : "?"} `;
}

/** The index of the parenthesis that ends a cast which opens at `open`, or -1. Type names need not be known. */
function endOfCast(tokens: readonly Token[], open: number): number {
  const [before, first, second] = [tokens[open - 1], tokens[open + 1], tokens[open + 2]];
  if (before?.kind === "identifier" || OWN_PARENTHESES.has(before?.text ?? "") || !first || !second) return -1;
  if (!/^[wq]/.test(shapeOf(first)) || !/^[wq*([)]/.test(shapeOf(second))) return -1;
  const shape = tokens
    .slice(open + 1, open + LONGEST_TYPE_NAME)
    .map(shapeOf)
    .join("");
  const length = TYPE_NAME.exec(shape)?.[0].length;
  if (length === undefined) return -1;
  const close = open + length / 2;
  const next = tokens[close + 1];
  return next && (next.kind !== "punctuation" || OPERAND_STARTS.has(next.text)) ? close : -1;
}

/** For each token, whether it is part of a cast, parentheses included. */
export function castMask(tokens: readonly Token[]): boolean[] {
  let end = -1;
  return tokens.map((token, at) => {
    if (at > end && token.text === "(") end = endOfCast(tokens, at);
    return at <= end;
  });
}
