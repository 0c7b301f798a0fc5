import { range } from "../../../base/collections.js";
import { closingBracket } from "../../../c/brackets.js";
import type { Editor } from "../../../c/editor.js";
import { expressionEnd } from "../../../c/expressions.js";
import type { Token } from "../../../c/tokens.js";

/** For each call of `name` inside a function: its parentheses, and the last token of each argument. */
function callsOf(tokens: readonly Token[], name: string): { open: number; ends: number[]; close: number }[] {
  let depth = 0;
  return tokens.flatMap(({ text }, at) => {
    depth += Number(text === "{") - Number(text === "}");
    if (depth === 0 || text !== name || tokens[at + 1]?.text !== "(") return [];
    const close = closingBracket(tokens, at + 1);
    const ends: number[] = [];
    for (let from = at + 2; from < close; from += 2) {
      from = expressionEnd(tokens, from);
      ends.push(from);
    }
    return { open: at + 1, ends, close };
  });
}

export const hasMisfitCall = (tokens: readonly Token[], name: string, count: number): boolean =>
  callsOf(tokens, name).some(({ ends }) => ends.length !== count);

/**
 * Ghidra guesses a function's parameters at its definition and again at each call, and takes a register that is only
 * left over for one more. So a spare argument is dropped, and one that it left out is
 * what still lies in the register: the caller's own parameter in that place, of `incoming`.
 */
export function fitCalls(
  { tokens, replace, wrap }: Editor,
  name: string,
  count: number,
  incoming: readonly string[],
): void {
  for (const { open, ends, close } of callsOf(tokens, name)) {
    const added = range(count)
      .slice(ends.length)
      .map((at) => incoming[at] || "0");
    if (ends.length > count) replace((ends[count - 1] ?? open) + 1, close - 1, "");
    else if (added.length > 0) wrap(close, close, (ends.length > 0 ? ["", ...added] : added).join(", "), "");
  }
}
