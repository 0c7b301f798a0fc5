import { present } from "../base/collections.js";
import { localDeclarations } from "./declarations.js";
import type { Definition } from "./outline.js";
import type { Token } from "./tokens.js";

/** The body less its outer braces and its declarations. Of `int a, *p = q;` there remains `p = q;`. */
export function statementTokens({ tokens, bodyAt }: Pick<Definition, "tokens" | "bodyAt">): Token[] {
  const dropped = new Uint8Array(tokens.length);
  for (const { from, to, tokens: declaring, variables } of localDeclarations(tokens, bodyAt)) {
    if (declaring.length === to - from) {
      dropped.fill(1, from, to + 1);
      continue;
    }
    const own = new Set(declaring);
    const nameStarts = new Set(variables.map(({ start }) => start));
    let nameAt = from;
    for (let at = from; at < to; at++) {
      const token = present(tokens[at]);
      if (nameStarts.has(token.start)) nameAt = at;
      if (own.has(token)) dropped[at] = 1;
      else if (token.text === "=") dropped[nameAt] = 0;
    }
  }
  return tokens.filter((_, at) => at > bodyAt && at < tokens.length - 1 && !dropped[at]);
}
