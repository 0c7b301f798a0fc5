import { present } from "../../base/collections.js";
import { readDefinition, type Variable } from "../../c/functions.js";
import { type Definition, definitionsIn } from "../../c/outline.js";
import { statementTokens } from "../../c/statements.js";
import { type Token, tokenize } from "../../c/tokens.js";
import type { View } from "../../corpus/item.js";

/** A function as pairing sees it. */
export interface Outline {
  /** The parameters, then the locals. */
  variables: Variable[];
  parameterCount: number;
  statements: Token[];
}

function describe(definition: Definition | undefined): Outline {
  const found = present(definition, "a function to pair");
  const { parameters, locals } = readDefinition(found);
  return {
    variables: [...parameters, ...locals],
    parameterCount: parameters.length,
    statements: statementTokens(found),
  };
}

/** The function at `place` among those of the text. An ablation changes a function's name, never its place. */
export function outlineOf(text: string, place: number): Outline {
  return describe(definitionsIn(tokenize(text)).at(place));
}

export function readIntact({ text, name }: View): { intact: Outline; place: number } {
  const definitions = definitionsIn(tokenize(text));
  const place = definitions.findIndex((definition) => definition.name === name);
  return { intact: describe(definitions.at(place)), place };
}
