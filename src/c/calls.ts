import { closingBracket, splitAt } from "./brackets.js";
import type { Token } from "./tokens.js";

/** For each call of one of these functions, the tokens of each argument. */
export function argumentsOfCalls(tokens: readonly Token[], callees: readonly string[]): Token[][][] {
  return tokens.flatMap(({ text }, at) =>
    callees.includes(text) && tokens[at + 1]?.text === "("
      ? [splitAt(tokens.slice(at + 2, closingBracket(tokens, at + 1)), ",")]
      : [],
  );
}
