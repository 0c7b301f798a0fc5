import { present } from "../base/collections.js";
import type { Variable } from "./declarations.js";
import { readDefinition } from "./functions.js";
import { localDeclarations } from "./locals.js";
import type { Definition } from "./outline.js";
import type { Token } from "./tokens.js";

/** The body less its outer braces and its declarations. Of `int a, *p = q;` there remains `p = q;`. */
export function statementTokens(
  { tokens, bodyAt }: Pick<Definition, "tokens" | "bodyAt">,
  declarations = localDeclarations(tokens, bodyAt),
): Token[] {
  const dropped = new Uint8Array(tokens.length);
  for (const { from, to, tokens: declaring, variables } of declarations) {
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

/** A function divided into what it declares and what it does. */
export interface FunctionParts {
  /** The parameters, then the locals. */
  variables: Variable[];
  parameterCount: number;
  statements: Token[];
}

export function functionParts(definition: Definition): FunctionParts {
  const declarations = localDeclarations(definition.tokens, definition.bodyAt);
  const { parameters, locals } = readDefinition(definition, declarations);
  return {
    variables: [...parameters, ...locals],
    parameterCount: parameters.length,
    statements: statementTokens(definition, declarations),
  };
}
