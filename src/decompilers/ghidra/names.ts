import type { MadeUpKind } from "../dialect.js";
import { NEUTRAL_TARGET } from "../name-forms.js";
import { type Respelling, withUnderscores } from "../spelling.js";

const HEX = "[0-9a-f]+";
const ADDRESS = "[0-9a-f]{8,16}";
/** On small processors an address is short, and follows its address space or segment: `CODE_0388`, `1000_04d2`. */
const PLACE = "(?:[A-Za-z0-9]+_+[0-9a-f]{2,16}|[0-9a-f]{4,16})";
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
  [
    "function",
    anyOf(
      `(?:thunk_)*(?:EXT_)?(?:FUN|SUB|Unwind|Catch(?:_All)?)_${PLACE}`,
      `func_0x${HEX}`,
      NEUTRAL_TARGET,
      "(?:INIT|FINI)_\\d+",
    ),
  ],
  ["label", anyOf(`LAB_${PLACE}`, `(?:joined|code|dup)_[a-zA-Z]0x${HEX}`, `switchD_${PLACE}_(?:caseD_${HEX}|default)`)],
  [
    "data",
    anyOf(
      `(?:[A-Z][A-Z0-9_]*|null_ARRAY(?:_ARRAY)*)_${ADDRESS}`,
      `(?:DAT|UNK|EXT|OFF|BYTE|[DQ]?WORD|switch(?:data)?D)_${PLACE}`,
      "(?:PTR|s|u)_(?:\\w*_)?(?=[a-f]*\\d)[0-9a-f]{4,16}",
      `(?:PTR|s|u)_\\w*_${ADDRESS}`,
      `${TYPE}R(?:am|AM)[0-9a-f]{4,16}`,
      `ram0x${HEX}`,
    ),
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

/** Older releases keep a string's punctuation in its name: `s_Won't_fit:_%d_00403040`. */
export const STRING_NAME: Respelling = [
  /_?(?:PTR_)*[su]_\S{0,80}?_[0-9a-f]{8,16}(?!\w)/y,
  // In `f(s_len,DAT_00403040)` the address belongs to another name.
  (found) => (ghidraNameKind(/\W(\w+)$/.exec(found[0])?.[1] ?? "") ? undefined : withUnderscores(found)),
];

/** Ghidra's own words for "some bytes", "an integer" and the like. They say nothing of what the program is about. */
export const GENERIC_TYPE =
  /^(?:undefined\d*|u?int\d*|u?long(?:long)?|ushort|uchar|s?byte|[dq]?word|code|float\d+|unk[a-z]+\d+)$/;

/** The operations that Ghidra prints as calls, such as `CONCAT44`. */
export const INTRINSIC =
  /^(?:(?:CONCAT|SUB|ZEXT|SEXT|S?CARRY|SBORROW)\d+|NAN|SQRT|ABS|CEIL|FLOOR|ROUND|POPCOUNT|LZCOUNT|(?:UN)?LOCK)$/;
