import type { MadeUpKind } from "../dialect.js";

const HEX = "[0-9a-f]+";
const ADDRESS = "[0-9a-f]{8,16}";
/** What stands before `Var` or `Stack`: `p` for each pointer, `a` for each array, then the initial of the type. */
const TYPE = "[pa]*[A-Za-z_]?";

/** A leading underscore marks an access wider than the symbol, and a suffix such as `_00` settles a clash. */
const anyOf = (...forms: string[]): RegExp => new RegExp(`^_?(?:${forms.join("|")})(?:_x?\\d+)?$`);

const FORMS: readonly [MadeUpKind, RegExp][] = [
  [
    "variable",
    anyOf(
      "param_\\d+",
      `${TYPE}Var\\d+`,
      `(?:local|temp)_(?:res)?${HEX}`,
      `${TYPE}Stack[XY]?_?${HEX}`,
      `(?:in|unaff|extraout)_(?:[A-Z]\\w*|(?:stack_|register_)?${ADDRESS}|retaddr|var)`,
      `(?:stack|register|unique)0x${HEX}`,
    ),
  ],
  // `func0` is what LLM4Decompile's test sets call every target.
  ["function", anyOf(`(?:thunk_)?(?:FUN|SUB)_${ADDRESS}`, `func_0x${HEX}`, "func\\d+(?:_\\w+)?", "(?:INIT|FINI)_\\d+")],
  ["label", anyOf(`LAB_${ADDRESS}`, `(?:joined|code|dup)_r0x${HEX}`, `switchD_${ADDRESS}_(?:caseD_${HEX}|default)`)],
  [
    "data",
    anyOf(`(?:[A-Z][A-Z0-9_]*|(?:PTR|s|u)_\\w*|switch(?:data)?D)_${ADDRESS}`, `${TYPE}Ram${ADDRESS}`, `ram0x${HEX}`),
  ],
];

/**
 * What a name that Ghidra made up stands for, going by its form. Locals named after a libc parameter, such as
 * `__ptr`, have no form of their own: an ablation finds them by their declarations.
 */
export function ghidraNameKind(name: string): MadeUpKind | undefined {
  return FORMS.find(([, form]) => form.test(name))?.[0];
}

/** `iVar`, `pcVar`, `local`, `param`, `FUN`, `DAT` and so on. Empty for a name that Ghidra did not make up. */
export function prefixOf(name: string): string {
  return ghidraNameKind(name) ? (/[A-Za-z]*_?Var|[A-Za-z]+/.exec(name)?.[0] ?? "") : "";
}

/** The text that Ghidra put into a string's name: `Hello` for `s_Hello_00102004` or `PTR_s_Hello_00104010`. */
export function textInName(name: string): string | undefined {
  return new RegExp(`^_?(?:PTR_)*[su]_(\\w+?)(?:_${ADDRESS})+$`).exec(name)?.[1];
}

/** Ghidra's own words for "some bytes", "an integer" and the like. They say nothing of what the program is about. */
export const GENERIC_TYPE =
  /^(?:undefined\d*|u?int\d*|u?long(?:long)?|ushort|uchar|s?byte|[dq]?word|code|float\d+|unk[a-z]+\d+)$/;

/** The operations that Ghidra prints as calls, such as `CONCAT44`. */
export const INTRINSIC =
  /^(?:(?:CONCAT|SUB|ZEXT|SEXT|S?CARRY|SBORROW)\d+|NAN|SQRT|ABS|CEIL|FLOOR|ROUND|POPCOUNT|LZCOUNT|(?:UN)?LOCK)$/;
