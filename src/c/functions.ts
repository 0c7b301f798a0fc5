import { present } from "../base/collections.js";
import { closingBracket } from "./brackets.js";
import { readDeclaration, spellType, type Variable } from "./declarations.js";
import { checkedTokens } from "./limits.js";
import { type LocalDeclaration, localDeclarations } from "./locals.js";
import { type Definition, definitionsIn } from "./outline.js";
import type { Span, Token } from "./tokens.js";

/** A function definition. Its span runs from the return type to the closing brace. */
export interface CFunction extends Span {
  name: string;
  nameSpan: Span;
  /** With both braces. */
  body: Span;
  /** Such as `char *` or Ghidra's `undefined1 [16]`, less `static` and `inline`. */
  returnType: string;
  /** In order, named or not. `...` is left out. */
  parameters: Variable[];
  /** In the order of the text, at any depth. A name that is declared twice stands twice. */
  locals: Variable[];
}

function readParameter(tokens: readonly Token[], oldStyle: readonly Variable[]): Variable {
  const last = present(tokens.at(-1));
  const declared = tokens.length === 1 ? oldStyle.find(({ name }) => name === last.text) : readDeclaration(tokens)[0];
  return declared ?? { name: "", type: spellType(tokens), start: last.end, end: last.end };
}

function variablesIn(declarations: readonly LocalDeclaration[]): Variable[] {
  const all: Variable[] = [];
  for (const { variables } of declarations) all.push(...variables);
  return all;
}

/** `declarations` are those of its body, if the caller has read them already. */
export function readDefinition(
  { name, tokens, nameAt, parameters, bodyAt, start, end }: Definition,
  declarations = localDeclarations(tokens, bodyAt),
): CFunction {
  const nameToken = present(tokens[nameAt]);
  const open = present(tokens[bodyAt]);
  const afterList = tokens.slice(closingBracket(tokens, nameAt + 1) + 1, bodyAt);
  const oldStyle = afterList.at(-1)?.text === ";" ? variablesIn(localDeclarations([open, ...afterList], 0)) : [];
  return {
    name,
    start,
    end,
    nameSpan: { start: nameToken.start, end: nameToken.end },
    body: { start: open.start, end },
    returnType: spellType([...tokens.slice(0, nameAt), ...(afterList[0]?.text === ")" ? afterList : [])]),
    parameters: parameters
      .filter((parameter) => parameter.length > 0 && parameter[0]?.text !== "...")
      .map((parameter) => readParameter(parameter, oldStyle)),
    locals: variablesIn(declarations),
  };
}

/** The complete definitions of a text, with their tokens. Throws an InputError past the limits on size and nesting. */
export function readDefinitions(code: string): Definition[] {
  return definitionsIn(checkedTokens(code)).filter((definition) => definition.complete);
}

/** The functions that a text defines, in order. The text may be C, a decompiler's dialect, or an ablation of that. */
export function readFunctions(code: string): CFunction[] {
  return readDefinitions(code).map((definition) => readDefinition(definition));
}
