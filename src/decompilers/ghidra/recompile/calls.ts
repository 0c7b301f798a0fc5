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

export const hasCallWithOtherCount = (tokens: readonly Token[], name: string, count: number): boolean =>
  callsOf(tokens, name).some(({ ends }) => ends.length !== count);

/**
 * Gives every call of `name` exactly `count` arguments. Ghidra guesses their number anew at each call, and so may print
 * too many or too few. A spare one is dropped. A missing one is what the register still holds, which is the caller's
 * own parameter in that place. `incoming` names those parameters.
 */
export function fitArgumentCount(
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
