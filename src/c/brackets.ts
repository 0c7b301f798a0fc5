import type { Token } from "./tokens.js";

/** The limit on nesting, of brackets of all kinds together. The C standard promises 127 levels of blocks. */
export const MAX_NESTING = 256;

/** 1 for an opening bracket of any kind, -1 for a closing one, else 0. */
export function depthChange({ text }: Token): number {
  if (text.length !== 1) return 0;
  if (text === "(" || text === "[" || text === "{") return 1;
  return text === ")" || text === "]" || text === "}" ? -1 : 0;
}

/** The index of the bracket that closes the one at `open`, or `tokens.length` if none does. */
export function closingBracket(tokens: readonly Token[], open: number): number {
  let depth = 0;
  for (let at = open, token = tokens[at]; token; token = tokens[++at]) {
    depth += depthChange(token);
    if (depth === 0) return at;
  }
  return tokens.length;
}

/** The index of the bracket that opens the one at `close`, or -1 if none does within the limit on nesting. */
export function openingBracket(tokens: readonly Token[], close: number): number {
  let depth = 0;
  for (let at = close, token = tokens[at]; token && depth >= -MAX_NESTING; token = tokens[--at]) {
    depth += depthChange(token);
    if (depth === 0) return at;
  }
  return -1;
}

const MAX_TEMPLATE_TOKENS = 256;

/** The index of the `>` that closes a C++ template's arguments. It is `open` itself if none does, as in `i < n;`. */
export function closingAngle(tokens: readonly Token[], open: number): number {
  let [angles, depth] = [0, 0];
  for (let at = open, token = tokens[at]; token && at < open + MAX_TEMPLATE_TOKENS; token = tokens[++at]) {
    const { text } = token;
    depth += depthChange(token);
    if (depth < 0 || text === ";" || text === "=") break;
    if (depth === 0) angles += text === "<" ? 1 : text === ">" ? -1 : text === ">>" ? -2 : 0;
    if (angles <= 0) return at;
  }
  return open;
}

/**
 * Splits at each `separator` that stands outside all brackets. No tokens give no parts. With `hasTemplates`, those of
 * `map<K, V>` count as brackets.
 */
export function splitAt(tokens: readonly Token[], separator: string, hasTemplates = false): Token[][] {
  let part: Token[] = [];
  const parts = [part];
  let [depth, templateEnd] = [0, -1];
  for (let at = 0, token = tokens[at]; token; token = tokens[++at]) {
    depth += depthChange(token);
    if (hasTemplates && at > templateEnd && token.text === "<") templateEnd = closingAngle(tokens, at);
    if (depth === 0 && at > templateEnd && token.text === separator) {
      part = [];
      parts.push(part);
    } else part.push(token);
  }
  return tokens.length === 0 ? [] : parts;
}
