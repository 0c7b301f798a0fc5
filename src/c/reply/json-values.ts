import { parseJson } from "../../base/json.js";
import { nextToken, type Token } from "../tokens.js";

/** JSON in which every scalar is kept as text. */
export type LooseJson = string | LooseJson[] | Map<string, LooseJson>;

export function stringsIn(value: LooseJson): string[] {
  return typeof value === "string" ? [value] : [...value.values()].flatMap(stringsIn);
}

const MOST_DEPTH = 32;

/**
 * Every JSON object and array in a text, whatever prose or fences stand around them. It takes JSON as models write it:
 * with comments, trailing commas, and single or no quotes. It runs in linear time, and never throws.
 */
export function jsonValuesIn(text: string): LooseJson[] {
  let at = 0;
  const peek = (): Token | undefined => {
    let token = nextToken(text, at);
    for (; token?.kind === "comment" || token?.kind === "directive"; token = nextToken(text, at)) at = token.end;
    return token;
  };
  const take = (wanted: string): boolean => {
    const token = peek();
    if (token?.text === wanted) at = token.end;
    return token?.text === wanted;
  };
  const readValue = (depth: number): LooseJson | undefined => {
    const isNegative = take("-");
    const token = peek();
    if (!token || depth > MOST_DEPTH) return undefined;
    if (token.kind !== "punctuation") {
      at = token.end;
      if (/^["']/.test(token.text)) return String(parseJson(token.text) ?? token.text.slice(1, -1));
      return isNegative || /^(?:null|None|true|false)$/.test(token.text) ? "" : token.text;
    }
    const close = take("{") ? "}" : take("[") ? "]" : undefined;
    if (!close) return undefined;
    const [list, object] = [[] as LooseJson[], new Map<string, LooseJson>()];
    while (!take(close)) {
      const key = close === "}" ? readValue(depth + 1) : "";
      const value = typeof key === "string" && (close === "]" || take(":")) ? readValue(depth + 1) : undefined;
      if (value === undefined || !(take(",") || peek()?.text === close)) return undefined;
      if (close === "}") object.set(String(key), value);
      else list.push(value);
    }
    return close === "}" ? object : list;
  };

  const values: LooseJson[] = [];
  const opening = /[{[]/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    at = found.index;
    const value = readValue(0);
    if (value !== undefined) values.push(value);
    opening.lastIndex = Math.max(at, found.index + 1);
  }
  return values;
}
