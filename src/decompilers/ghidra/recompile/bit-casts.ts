import { closingBracket, openingBracket } from "../../../c/brackets.js";
import type { Editor } from "../../../c/editor.js";
import { operandEnd } from "../../../c/expressions.js";
import type { Token } from "../../../c/tokens.js";
import type { Counterparts } from "./counterparts.js";

const isWord = (token?: Token): boolean => token?.kind === "identifier" || token?.kind === "keyword";

/** The operators, brackets and numbers of a cast and its operand. Names and types may be spelled otherwise. */
function skeleton(tokens: readonly Token[], open: number): string {
  const cast = tokens.slice(open, operandEnd(tokens, closingBracket(tokens, open) + 1) + 1);
  return cast.flatMap((token) => (isWord(token) ? [] : token.kind === "number" ? "0" : token.text)).join(" ");
}

/**
 * Where the candidate has the cast that opens at `open` in Ghidra's text. Alignment skips casts, so this finds the
 * first aligned token of the operand, and counts punctuation back from there.
 */
function counterpart(tokens: readonly Token[], { ghidra, placeOf }: Counterparts, open: number): number | undefined {
  const close = closingBracket(ghidra, open);
  let [anchor, marks] = [close + 1, 1];
  for (; anchor < ghidra.length && placeOf(anchor) === undefined; anchor++) if (!isWord(ghidra[anchor])) marks++;
  let ownClose = placeOf(anchor) ?? 0;
  while (marks > 0 && ownClose > 0) if (!isWord(tokens[--ownClose])) marks--;
  const ownOpen = tokens[ownClose]?.text === ")" ? openingBracket(tokens, ownClose) : -1;
  return ownOpen >= 0 && skeleton(tokens, ownOpen) === skeleton(ghidra, open) ? ownOpen : undefined;
}

/**
 * In Ghidra's text `(float)x` may convert an integer or copy its bits. `offsets` are the casts that copy, and this
 * makes them do so in C. A cast is rewritten only where the candidate has kept the cast and its whole operand.
 */
export function rewriteBitCasts(
  { tokens, replace, wrap }: Editor,
  found: Counterparts,
  offsets: readonly number[],
): void {
  const casts = [...found.ghidra.entries()].filter(([, { start }]) => offsets.includes(start));
  for (const open of new Set(casts.flatMap(([at]) => counterpart(tokens, found, at) ?? []))) {
    const close = closingBracket(tokens, open);
    replace(close, close, ", ");
    wrap(open, operandEnd(tokens, close + 1), "mf_copy_bits", ")");
  }
}
