/**
 * Ghidra holds a vector register or a register pair in an array of bytes, and assigns, masks and returns it like a
 * number. The array stays an array, since the same text also indexes it. Only where C forbids one is it made a number.
 */

import { closingBracket } from "../../../c/brackets.js";
import { castEnd } from "../../../c/casts.js";
import type { Editor } from "../../../c/editor.js";
import { endsCast, endsOperand, operandEnd } from "../../../c/expressions.js";
import { isFreeName, TYPE_KEYWORDS, words } from "../../../c/tokens.js";
import { INTRINSIC } from "../names.js";
import { integerType } from "./definitions.js";
import { instructionDefinition } from "./instructions.js";

const BYTE = /^(?:(?:mf_)?(?:undefined1?|byte)|char|u?int8_t)$/;
const NUMERIC = words("& | ^ * / % << >>");

interface ArrayOperand {
  from: number;
  to: number;
  size: number;
}

/** The N of `[N]` at `open` if it is from 1 to 16, the sizes of a value in registers. Else 0. */
function boundAt({ at }: Editor, open: number): number {
  const size = at(open) === "[" && at(open + 2) === "]" ? Number(at(open + 1)) : 0;
  return size >= 1 && size <= 16 ? size : 0;
}

const hasTokens = ({ at }: Editor, from: number, ...texts: string[]): boolean =>
  texts.every((text, i) => at(from + i) === text);

/** Whether each token stands directly among the arguments of an operation that takes values. */
function valueArguments({ tokens, at }: Editor): boolean[] {
  const open: boolean[] = [];
  return tokens.map(({ text }, index) => {
    const inside = open.at(-1) === true;
    const callee = at(index - 1).replace(/^mf_/, "");
    if (text === "(") open.push(callee === "bits" || INTRINSIC.test(callee) || !!instructionDefinition(callee));
    if (text === ")") open.pop();
    return inside;
  });
}

export function rewriteArrayValues(editor: Editor): void {
  const { tokens, at, replace, wrap } = editor;
  const inArguments = valueArguments(editor);
  /** The arrays, and the pointers to arrays, that are in scope. */
  const known = new Map<string, { size: number; isPointer: boolean; depth: number }>();
  let [depth, returnsArray, lastAssigned, declaredAt] = [0, false, -1, -1];

  function declare(nameAt: number, size: number, isPointer: boolean): void {
    declaredAt = nameAt;
    known.set(at(nameAt), { size, isPointer, depth });
  }

  /** Handles a type of bytes at `index`: rewrites a cast or a result, and notes a declared array or pointer to one. */
  function readType(index: number): void {
    const [bare, named] = [boundAt(editor, index + 1), boundAt(editor, index + 2)];
    const isResult = depth === 0 && tokens[index + 4]?.kind === "identifier" && at(index + 5) === "(";
    if (bare && (isResult || castEnd(tokens, index - 1) === index + 4)) {
      replace(index, index + 3, integerType(bare, false));
      returnsArray ||= isResult;
    } else if (named && depth > 0) {
      declare(index + 1, named, false);
    } else if (named === 16 && at(index).includes("undefined") && /^[(,]$/.test(at(index - 1))) {
      // To C such a parameter is a pointer, and to Ghidra a vector register.
      declare(index + 1, named, false);
      replace(index, index, "mf_vector");
      replace(index + 2, index + 4, "");
    } else if (hasTokens(editor, index + 1, "(", "*") && at(index + 4) === ")" && boundAt(editor, index + 5)) {
      declare(index + 3, boundAt(editor, index + 5), true);
    }
  }

  /** The array that begins at `from`, if one does: `a`, `p[i]`, `*p` or `*(undefined (*) [16])x`. */
  function operandAt(from: number): ArrayOperand | undefined {
    const isStar = at(from) === "*";
    const nameAt = isStar ? from + 1 : from;
    const variable = nameAt !== declaredAt && isFreeName(tokens, nameAt) ? known.get(at(nameAt)) : undefined;
    const isCast = isStar && BYTE.test(at(from + 2)) && hasTokens(editor, from + 3, "(", "*", ")");
    const size = isCast ? boundAt(editor, from + 6) : variable?.size;
    if (!size || (isStar && endsOperand(tokens, from - 1))) return undefined;
    const to = operandEnd(tokens, from);
    const element = isStar ? to === nameAt : at(from + 1) === "[" && closingBracket(tokens, from + 1) === to;
    return isCast || (variable?.isPointer ? element : to === from) ? { from, to, size } : undefined;
  }

  /** Whether something else is declared here, which may hide an array of the same name. */
  function isRedeclared(index: number): boolean {
    let type = index - 1;
    while (at(type) === "*") type--;
    const isType = TYPE_KEYWORDS.has(at(type)) || tokens[type]?.kind === "identifier";
    return index !== declaredAt && isType && (type === index - 1 || /^(?:[;{}]|\w+)$/.test(at(type - 1)));
  }

  /** Whether the array is used as a number here, and not indexed or passed by its address. */
  function isValue(operand: ArrayOperand): boolean {
    let { from, to } = operand;
    while (at(from - 1) === "(" && at(to + 1) === ")" && tokens[from - 2]?.kind !== "identifier")
      [from, to] = [from - 1, to + 1];
    const [before, after] = [at(from - 1), at(to + 1)];
    if (after === "[" || after === "." || before === "sizeof") return false;
    if (before === "*" || before === "&") return endsOperand(tokens, from - 2);
    // Under a cast to a pointer or an integer it is an address.
    if (endsCast(tokens, from - 1)) return false;
    if (after === "=") lastAssigned = to + 1;
    if (after === "=" || before === "~" || NUMERIC.has(before) || NUMERIC.has(after)) return true;
    if (after === "==" || after === "!=") return at(to + 2) === "(" && boundAt(editor, to + 4) > 0;
    if (!/^[;,)]$/.test(after)) return false;
    if (before === "return") return returnsArray;
    return lastAssigned === from - 1 || (inArguments[from] === true && /^[(,]$/.test(before));
  }

  for (const [index, { text }] of tokens.entries()) {
    if (text === "{") depth++;
    if (text === "}") depth--;
    if (text === "}" || (text === ";" && depth === 0)) {
      for (const [name, variable] of known) if (depth === 0 || variable.depth > depth) known.delete(name);
      returnsArray &&= depth > 0;
    }
    if (known.has(text) && isRedeclared(index)) known.delete(text);
    if (BYTE.test(text)) readType(index);
    const operand = operandAt(index);
    if (operand && isValue(operand)) wrap(operand.from, operand.to, `((mf_u${operand.size} *)&`, ")->v");
  }
}
