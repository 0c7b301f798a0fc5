import { isOddSize, sizedType } from "./definitions.js";
import type { Editor } from "./editor.js";
import { castEnd, expressionEnd, operandEnd, postfixStart } from "./expressions.js";

/** Unsigned, signed or floating: the letter of a cell type such as `mf_s4`. */
export type Reading = "u" | "s" | "f";

/** `._4_2_` at `dot`: the 2 bytes at offset 4. */
export function fieldAt({ at }: Editor, dot: number): { offset: number; size: number } | undefined {
  const [, offset, size] = (at(dot) === "." && /^_(\d+)_([1-9]|1[0-6])_$/.exec(at(dot + 1))) || [];
  return size ? { offset: Number(offset), size: Number(size) } : undefined;
}

/**
 * The text does not give a field's type. But Ghidra widens an unsigned value with an unsigned cast, and otherwise
 * casts one of two operands if their signs differ, so that a signed field takes on the sign of its partner.
 */
function likelyReading({ at }: Editor, from: number, to: number, size: number): Reading {
  const unsignedCast = at(from - 1) === ")" && /^(?:mf_)?u/.test(at(from - 2));
  const signedCast = at(from - 1) === ")" && at(from - 3) === "(" && at(from - 2) === "long";
  if (signedCast) return "s";
  return unsignedCast || at(from - 3) === "unsigned" || at(to + 1) === ">>" || size !== 4 ? "u" : "s";
}

/** Makes the sub-field at `dot` an access to memory. What is stored keeps its bits, be it a float or an integer. */
export function rewriteField(editor: Editor, dot: number, reading?: Reading): void {
  const { tokens, at, replace, wrap } = editor;
  const field = fieldAt(editor, dot);
  if (!field) return;
  const from = postfixStart(tokens, dot - 1);
  const stored = at(dot + 2) === "=";
  const kind = stored ? "u" : (reading ?? likelyReading(editor, from, dot + 1, field.size));
  replace(dot, dot + 1, "");
  wrap(from, dot + 1, `((mf_${kind}${field.size} *)((char *)&`, ` + ${field.offset}))->v`);
  if (stored) wrap(dot + 3, expressionEnd(tokens, dot + 3), `mf_bits(${field.size}, `, ")");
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
  // From the right, so that a stored value is whole before its bits are taken.
  for (let index = editor.tokens.length - 1; index >= 0; index--) {
    rewriteField(editor, index);
    rewriteOddCast(editor, index);
  }
}
