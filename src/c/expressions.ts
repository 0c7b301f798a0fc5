/** Where expressions begin and end among tokens. A parser is no help here, because decompiled text is not quite C. */
import { closingBracket, depthChange, openingBracket } from "./brackets.js";
import { castEnd } from "./casts.js";
import { type Token, words } from "./tokens.js";

const PREFIXES = words("* & - + ~ ! ++ -- sizeof");
const OPERAND_ENDS = words("] ++ -- true false");
const BEFORE_CONDITION = words("if while for switch");

/** Whether the token at `at` is the last of a cast. */
export function endsCast(tokens: readonly Token[], at: number): boolean {
  return tokens[at]?.text === ")" && castEnd(tokens, openingBracket(tokens, at)) === at;
}

/** Whether an operand ends at `at`, so that a `*`, `&` or `-` after it is a binary operator. */
export function endsOperand(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at];
  if (!token) return false;
  if (token.text !== ")") return OPERAND_ENDS.has(token.text) || !/^(?:keyword|punctuation)$/.test(token.kind);
  return !endsCast(tokens, at) && !BEFORE_CONDITION.has(tokens[openingBracket(tokens, at) - 1]?.text ?? "");
}

/** The last token of the unary expression that begins at `from`. */
export function operandEnd(tokens: readonly Token[], from: number): number {
  let at = from;
  for (;;) {
    const cast = castEnd(tokens, at);
    if (cast === undefined && !PREFIXES.has(tokens[at]?.text ?? "")) break;
    at = (cast ?? at) + 1;
  }
  if (tokens[at]?.text === "(") at = closingBracket(tokens, at);
  for (;;) {
    const next = tokens[at + 1]?.text;
    if (next === "(" || next === "[") at = closingBracket(tokens, at + 1);
    else if (next === "." || next === "->") at += 2;
    else return at;
  }
}

/** The first token of the postfix expression, such as `(*p)[2]`, that ends at `to`. */
export function postfixStart(tokens: readonly Token[], to: number): number {
  let at = to;
  for (;;) {
    if (tokens[at]?.text === "]") at = openingBracket(tokens, at) - 1;
    else if (/^(?:\.|->)$/.test(tokens[at - 1]?.text ?? "")) at -= 2;
    else return tokens[at]?.text === ")" ? openingBracket(tokens, at) : at;
  }
}

/** The first token of the operand that ends at `to`, with the casts before it. */
export function operandStart(tokens: readonly Token[], to: number): number {
  let at = postfixStart(tokens, to);
  if (tokens[at]?.text === "(" && tokens[at - 1]?.kind === "identifier") at--;
  while (endsCast(tokens, at - 1)) at = openingBracket(tokens, at - 1);
  return at;
}

/** The last token of the assignment's right side, or of the argument, that begins at `from`. */
export function expressionEnd(tokens: readonly Token[], from: number): number {
  let depth = 0;
  for (let at = from, token = tokens[at]; token; token = tokens[++at]) {
    depth += depthChange(token);
    if (depth < 0 || (depth === 0 && (token.text === ";" || token.text === ","))) return at - 1;
  }
  return tokens.length - 1;
}

/** Whether the token at `at` is the name in a call, or in a function's header. */
export function isCallee(tokens: readonly Token[], at: number): boolean {
  return tokens[at]?.kind === "identifier" && tokens[at + 1]?.text === "(";
}

export function calleeNames(tokens: readonly Token[]): Set<string> {
  return new Set(tokens.filter((_, at) => isCallee(tokens, at)).map(({ text }) => text));
}
