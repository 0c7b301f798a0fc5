/**
 * Ghidra holds a vector register or a register pair in an array of bytes, and assigns, masks and returns it like a
 * number. The array stays an array, since the same text also indexes it. Only where C forbids one is it made a number.
 */
import { closingBracket } from "../../c/brackets.js";
import { isIntrinsic } from "../../c/ghidra-names.js";
import { words } from "../../c/tokens.js";
import { integerType } from "./definitions.js";
import type { Editor } from "./editor.js";
import { endsOperand, operandEnd } from "./expressions.js";
import { instructionDefinition } from "./instructions.js";

const BYTE = /^(?:(?:mf_)?(?:undefined1?|byte)|char|u?int8_t)$/;
const NUMERIC = words("& | ^ * / % << >>");

interface Operand {
  from: number;
  to: number;
  size: number;
}

/** The N of `[N]` at `open`, if a value can be that long. */
function boundAt({ at }: Editor, open: number): number {
  const size = at(open) === "[" && at(open + 2) === "]" ? Number(at(open + 1)) : 0;
  return size >= 1 && size <= 16 ? size : 0;
}

const spelled = ({ at }: Editor, from: number, ...texts: string[]) => texts.every((text, i) => at(from + i) === text);

/** Whether each token stands directly among the arguments of an operation that takes values. */
function valueArguments({ tokens, at }: Editor): boolean[] {
  const open: boolean[] = [];
  return tokens.map(({ text }, index) => {
    const inside = open.at(-1) === true;
    const callee = at(index - 1).replace(/^mf_/, "");
    if (text === "(") open.push(callee === "bits" || isIntrinsic(callee) || !!instructionDefinition(callee));
    if (text === ")") open.pop();
    return inside;
  });
}

export function rewriteArrayValues(editor: Editor): void {
  const { tokens, at, replace, wrap } = editor;
  const inArguments = valueArguments(editor);
  const arrays = new Map<string, number>();
  const pointers = new Map<string, number>();
  let [depth, returnsArray, lastAssigned, declaredAt] = [0, false, -1, -1];

  function readType(index: number): void {
    const bare = boundAt(editor, index + 1);
    if (bare && (at(index + 4) === ")" ? at(index - 1) === "(" : depth === 0)) {
      replace(index, index + 3, integerType(bare, false));
      returnsArray ||= depth === 0;
    } else if (boundAt(editor, index + 2)) {
      declaredAt = index + 1;
      arrays.set(at(declaredAt), boundAt(editor, index + 2));
      if (at(index).includes("undefined") && /^[(,]$/.test(at(index - 1)) && at(index + 3) === "16") {
        replace(index, index, "mf_vector");
        replace(index + 2, index + 4, "");
      }
    } else if (spelled(editor, index + 1, "(", "*") && at(index + 4) === ")" && boundAt(editor, index + 5)) {
      declaredAt = index + 3;
      pointers.set(at(declaredAt), boundAt(editor, index + 5));
    }
  }

  /** `a`, `p[i]`, `*p` or `*(undefined (*) [16])x`. */
  function operandAt(from: number): Operand | undefined {
    const to = at(from) === "*" || arrays.has(at(from)) || pointers.has(at(from)) ? operandEnd(tokens, from) : -1;
    if (to < 0 || from === declaredAt || from + 1 === declaredAt || /^(?:\.|->)$/.test(at(from - 1))) return undefined;
    let size: number | undefined;
    if (at(from) !== "*") {
      const indexed = at(from + 1) === "[" && closingBracket(tokens, from + 1) === to;
      size = to === from ? arrays.get(at(from)) : indexed ? pointers.get(at(from)) : undefined;
    } else if (!endsOperand(tokens, from - 1)) {
      const isCast = BYTE.test(at(from + 2)) && spelled(editor, from + 3, "(", "*", ")");
      size = isCast ? boundAt(editor, from + 6) : to === from + 1 ? pointers.get(at(to)) : undefined;
    }
    return size ? { from, to, size } : undefined;
  }

  function isValue(operand: Operand): boolean {
    let { from, to } = operand;
    while (at(from - 1) === "(" && at(to + 1) === ")" && tokens[from - 2]?.kind !== "identifier")
      [from, to] = [from - 1, to + 1];
    const [before, after] = [at(from - 1), at(to + 1)];
    if (after === "[" || after === "." || before === "sizeof") return false;
    if (before === "*" || before === "&") return endsOperand(tokens, from - 2);
    // Under a cast to a pointer or an integer it is an address.
    if (before === ")" && !/^(?:if|while)$/.test(at(from - 2)) && after !== "=") return false;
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
    if (depth === 0 && (text === "}" || text === ";")) {
      arrays.clear();
      pointers.clear();
      returnsArray = false;
    }
    if (BYTE.test(text)) readType(index);
    const operand = operandAt(index);
    if (operand && isValue(operand)) wrap(operand.from, operand.to, `((mf_u${operand.size} *)&`, ")->v");
  }
}
