import { openingBracket } from "../../../c/brackets.js";
import { castEnd } from "../../../c/casts.js";
import type { Editor } from "../../../c/editor.js";
import { endsOperand, expressionEnd, operandEnd, operandStart, postfixStart } from "../../../c/expressions.js";
import { isOddSize, sizedType } from "./definitions.js";

/** Unsigned, signed or floating: the letter of a cell type such as `mf_s4`. */
type CellKind = "u" | "s" | "f";

const OPERATOR = /^(?:[-+*/<>=]|[<>=!]=)$/;
const FLOATING = /^(?:float|double)$/;

/** The variables that are declared floating, or as pointers to or arrays of floats. */
function floatingNames({ tokens, at }: Editor): Set<string> {
  const names = tokens.flatMap(({ text }, index) => {
    let name = index + 1;
    while (at(name) === "*") name++;
    return FLOATING.test(text) && tokens[name]?.kind === "identifier" ? at(name) : [];
  });
  return new Set(names);
}

/** Whether the operand that begins at `from` is a float, going by its first cast, name or number. */
function isFloating({ tokens, at }: Editor, from: number, names: ReadonlySet<string>): boolean {
  let first = from;
  while (/^[-*(]$/.test(at(first))) first++;
  const isReal = tokens[first]?.kind === "number" && /^(?!0x).*[.e]/.test(at(first));
  return isReal || FLOATING.test(at(first)) || names.has(at(first));
}

/**
 * Guesses the type of a field such as `x._0_4_`, which the text does not give. A cast before it shows its sign. Ghidra
 * casts any operand whose type differs from the other operand's, so a field beside a float, with no cast, is a float.
 */
function likelyKind(editor: Editor, from: number, to: number, floats: ReadonlySet<string>): CellKind | undefined {
  const { tokens, at } = editor;
  if (at(from - 1) === ")" && !endsOperand(tokens, from - 1)) {
    const type = at(openingBracket(tokens, from - 1) + 1);
    return type === "long" ? "s" : /^(?:mf_)?u/.test(type) ? "u" : undefined;
  }
  const left = OPERATOR.test(at(from - 1)) && isFloating(editor, operandStart(tokens, from - 2), floats);
  const right = OPERATOR.test(at(to + 1)) && isFloating(editor, to + 2, floats);
  return left || right ? "f" : at(to + 1) === ">>" ? "u" : undefined;
}

/** Turns `x._4_2_` into an access to the 2 bytes at offset 4 of `x`. A float that is stored there keeps its bits. */
function rewriteField(editor: Editor, dot: number, floats: ReadonlySet<string>): void {
  const { tokens, at, replace, wrap } = editor;
  const [, offset, size] = (at(dot) === "." && /^_(\d+)_([1-9]|1[0-6])_$/.exec(at(dot + 1))) || [];
  if (!size) return;
  const from = postfixStart(tokens, dot - 1);
  const stored = at(dot + 2) === "=";
  const kind = stored ? "u" : (likelyKind(editor, from, dot + 1, floats) ?? (size === "4" ? "s" : "u"));
  replace(dot, dot + 1, "");
  wrap(from, dot + 1, `((mf_${kind}${size} *)((char *)&`, ` + ${offset}))->v`);
  if (stored) wrap(dot + 3, expressionEnd(tokens, dot + 3), `mf_bits(${size}, `, ")");
}

/** C has no integer of 3 bytes, so a cast to one, or an access through a pointer to one, goes through a bit-field. */
function rewriteOddCast({ tokens, at, replace, wrap }: Editor, open: number): void {
  const type = at(open) === "(" ? sizedType(at(open + 1)) : undefined;
  const close = type && isOddSize(type.size) ? castEnd(tokens, open) : undefined;
  if (!type || close === undefined) return;
  const cell = `mf_${type.signed ? "s" : "u"}${type.size}`;
  const end = operandEnd(tokens, close + 1);
  if (close === open + 2) {
    wrap(open, end, `((${cell}){`, "}.v)");
  } else if (close === open + 3 && at(open - 1) === "*") {
    replace(open + 1, open + 1, cell);
    wrap(open - 1, end, "(", ").v");
  }
}

/** Rewrites every access to a part of a value. */
export function rewriteParts(editor: Editor): void {
  const floats = floatingNames(editor);
  // From the right, so that the right-hand side of an assignment is rewritten before it is wrapped.
  for (let index = editor.tokens.length - 1; index >= 0; index--) {
    rewriteField(editor, index, floats);
    rewriteOddCast(editor, index);
  }
}
