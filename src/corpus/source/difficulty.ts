import { InputError } from "../../base/errors.js";
import { readDefinition, readDefinitions } from "../../c/functions.js";
import { type SyntaxNode, withSyntaxTree } from "../../c/parser.js";
import { countLines, words } from "../../c/tokens.js";
import type { Difficulty } from "../item.js";

const LOOPS = ["for_statement", "while_statement", "do_statement"];
const JUMPS = ["return_statement", "break_statement", "continue_statement", "goto_statement"];
const STATEMENTS = ["declaration", "expression_statement", "if_statement", "switch_statement", ...LOOPS, ...JUMPS];

/** Each adds one path. A `do` loop is counted at its `while`. */
const DECISIONS = words("if for while case && || ?");

/** Blocks, labels, empty statements and the parts of a `for` header are not statements. */
function countStatements(root: SyntaxNode): number {
  return root
    .descendantsOfType(STATEMENTS)
    .filter((node) => node.text !== ";" && !(node.type === "declaration" && node.parent?.type === "for_statement"))
    .length;
}

function deepestLoop(root: SyntaxNode): number {
  let deepest = 0;
  let openUntil: number[] = [];
  for (const loop of root.descendantsOfType(LOOPS)) {
    openUntil = [...openUntil.filter((end) => end > loop.startIndex), loop.endIndex];
    deepest = Math.max(deepest, openUntil.length);
  }
  return deepest;
}

/** The seven measures of the paper's Table 1, for the function `target` as it is written, with no macro expanded. */
export function measureDifficulty(source: string, target: string): Difficulty {
  const definition = readDefinitions(source).find(({ name }) => name === target);
  if (!definition) throw new InputError(`The source does not define a function called ${target}.`);
  const { tokens } = definition;
  const { parameters, locals, body } = readDefinition(definition);
  const { statements, nesting } = withSyntaxTree(`void f(void) ${source.slice(body.start, body.end)}`, (root) => ({
    statements: countStatements(root),
    nesting: deepestLoop(root),
  }));
  return {
    statements,
    cyclomatic: 1 + tokens.filter(({ text }) => DECISIONS.has(text)).length,
    nesting,
    parameters: parameters.length,
    locals: locals.length,
    identifiers: new Set(tokens.filter(({ kind }) => kind === "identifier").map(({ text }) => text)).size,
    lines: countLines(source, tokens),
  };
}
