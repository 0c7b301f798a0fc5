import { type Token, TYPE_KEYWORDS, words } from "./tokens.js";

/** A parenthesis after one of these opens a condition or an operand, never a cast. */
export const OWN_PARENTHESES = words("if while for switch sizeof");
const OPERAND_STARTS = words("( * & - ~ ! ++ --");
/** A type name and its closing parenthesis, in the letters of `shapeOf`: `w * `, `w ( * ) [ n ] ` and the like. */
const TYPE_NAME = /^(?:[wq] )+(?:\* (?:q )?)*(?:\( (?:\* )+\) (?:\( (?:[wq*,] )*\) )?)?(?:\[ n \] )*\) /;
const LONGEST_TYPE_NAME = 24;

const QUALIFIERS = words("const volatile restrict");

/** A token as `TYPE_NAME` sees it: `q` for a qualifier, `w` for another word, `n` for a number, else itself. */
function shapeOf({ kind, text }: Token): string {
  if (QUALIFIERS.has(text)) return "q ";
  if (kind === "identifier" || TYPE_KEYWORDS.has(text)) return "w ";
  return kind === "number" ? "n " : `${kind === "punctuation" ? text : "?"} `;
}

/**
 * The index of the parenthesis that ends the cast which opens at `open`, if one opens there. It goes by shape, so type
 * names need not be known. The price is that `(a) * b` counts as a cast, which no decompiler prints for a product.
 */
export function castEnd(tokens: readonly Token[], open: number): number | undefined {
  const [before, first, second] = [tokens[open - 1], tokens[open + 1], tokens[open + 2]];
  if (tokens[open]?.text !== "(" || !first || !second) return undefined;
  if (before?.kind === "identifier" || OWN_PARENTHESES.has(before?.text ?? "")) return undefined;
  if (!/^[wq]/.test(shapeOf(first)) || !/^[wq*([)]/.test(shapeOf(second))) return undefined;
  const shape = tokens
    .slice(open + 1, open + LONGEST_TYPE_NAME)
    .map(shapeOf)
    .join("");
  const length = TYPE_NAME.exec(shape)?.[0].length;
  if (length === undefined) return undefined;
  const close = open + length / 2;
  const next = tokens[close + 1];
  return next && (next.kind !== "punctuation" || OPERAND_STARTS.has(next.text)) ? close : undefined;
}

/** For each token, whether it is part of a cast, parentheses included. */
export function castMask(tokens: readonly Token[]): boolean[] {
  let end = -1;
  return tokens.map((token, at) => {
    if (at > end && token.text === "(") end = castEnd(tokens, at) ?? -1;
    return at <= end;
  });
}
