/** The extents of expressions among tokens. A parser is no help here: Ghidra's dialect is not C. */
import { closingBracket, depthChange, openingBracket } from "../../../c/brackets.js";
import { OWN_PARENTHESES } from "../../../c/casts.js";
import { type Token, TYPE_KEYWORDS, words } from "../../../c/tokens.js";
import { isGenericType } from "../names.js";

const PREFIXES = words("* & - + ~ ! ++ -- sizeof");

/** The index of the parenthesis that ends a cast which begins at `open`, if one does. */
export function castEnd(tokens: readonly Token[], open: number): number | undefined {
  const before = tokens[open - 1];
  if (tokens[open]?.text !== "(" || before?.kind === "identifier" || OWN_PARENTHESES.has(before?.text ?? ""))
    return undefined;
  const first = tokens[open + 1]?.text ?? "";
  const isType = TYPE_KEYWORDS.has(first) || isGenericType(first.replace(/^mf_/, "")) || /^FILE$|_t$/.test(first);
  if (!isType || !/^(?:[*()[]|[A-Za-z_].*)$/.test(tokens[open + 2]?.text ?? "")) return undefined;
  const close = closingBracket(tokens, open);
  return /^[)*\]]$|^[A-Za-z_]/.test(tokens[close - 1]?.text ?? "") ? close : undefined;
}

/** Whether an operand ends at `at`, so that a `*` or `&` after it is binary. */
export function endsOperand(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at];
  if (token?.text !== ")") return token?.text === "]" || /^(?:identifier|number|character)$/.test(token?.kind ?? "");
  const open = openingBracket(tokens, at);
  return castEnd(tokens, open) === undefined && !/^(?:if|while|for)$/.test(tokens[open - 1]?.text ?? "");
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
  while (tokens[at - 1]?.text === ")" && castEnd(tokens, openingBracket(tokens, at - 1)) !== undefined) {
    at = openingBracket(tokens, at - 1);
  }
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
