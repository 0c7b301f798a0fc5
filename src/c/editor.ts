import { present } from "../base/collections.js";
import { codeTokens, replaceSpans, type Token } from "./tokens.js";

/** Changes to a text, addressed by token index. Comments and line breaks stay. */
export interface Editor {
  tokens: Token[];
  /** The token's text, or "" outside the text. */
  at(index: number): string;
  /** Both ends are included, here and in `wrap`. */
  replace(from: number, to: number, text: string): void;
  /** Puts text before and after the tokens. Wraps may nest: of two around the same tokens, the later is the outer. */
  wrap(from: number, to: number, before: string, after: string): void;
  result(): string;
}

export function edit(code: string): Editor {
  const tokens = codeTokens(code);
  const texts = tokens.map(({ text }) => text);
  const wraps: { from: number; to: number; before: string; after: string }[] = [];
  return {
    tokens,
    at: (index) => tokens[index]?.text ?? "",
    replace(from, to, text) {
      texts.fill("", from, to + 1)[from] = text;
    },
    wrap(from, to, before, after) {
      if (from >= 0 && from <= to && to < tokens.length) wraps.push({ from, to, before, after });
    },
    result() {
      for (const { from, to, before, after } of wraps.splice(0).sort((a, b) => a.to - a.from - (b.to - b.from))) {
        texts[from] = before + texts[from];
        texts[to] += after;
      }
      const changed = tokens.flatMap((token, at) =>
        texts[at] === token.text ? [] : { ...token, text: present(texts[at]) },
      );
      return replaceSpans(code, changed);
    },
  };
}
