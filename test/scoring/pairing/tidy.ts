import { readFunctions } from "../../../src/c/functions.js";
import { renameIdentifiers } from "../../../src/c/tokens.js";

const CAST = String.raw`(?:\(\w+\))*`;
const ELEMENT = String.raw`\*\(\w+ \*+\)\(${CAST}`;

/** A reply with known names: variables renamed, declarations shuffled, pointer arithmetic turned into indexing. */
export function tidy(text, names, random) {
  const renamed = renameIdentifiers(text, names);
  const { body, locals } = readFunctions(renamed).at(-1);
  const [brace, ...lines] = renamed.slice(body.start).split("\n");
  const declarations = lines
    .slice(0, locals.length)
    .map((line) => ({ line, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ line }) => line);
  const statements = lines
    .slice(locals.length)
    .join("\n")
    .replace(new RegExp(String.raw`${ELEMENT}(\w+) \* \d+ \+ ${CAST}(\w+)\)`, "g"), "$2[$1]")
    .replace(new RegExp(String.raw`${ELEMENT}(\w+) \+ ${CAST}(\w+)(?: \* \d+)?\)`, "g"), "$1[$2]")
    .replace(/\b(\w+) = \1 \+ 1\b(?=[;)])/g, "$1++")
    .replace(/\b(\w+) = \1 \+ /g, "$1 += ");
  return renamed.slice(0, body.start) + [brace, ...declarations, statements].join("\n");
}
