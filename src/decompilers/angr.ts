import type { Dialect } from "./dialect.js";
import { isSupplied, withGhidraSupport } from "./ghidra/recompile/support.js";
import { NEUTRAL_TARGET, namedBy } from "./name-forms.js";

/** The C of angr's decompiler. It declares the structs and globals that a function uses above it. */
export const angr: Dialect = {
  label: "angr",
  ...namedBy({
    variable: ["[av]\\d+", "(?:vvar|tmp|stack)_[0-9a-f]+"],
    function: ["sub_[0-9a-f]+", NEUTRAL_TARGET],
    label: ["LABEL_(?:0x)?[0-9a-f]+"],
    data: ["g_[0-9a-f]+"],
    field: ["(?:field|padding)_[0-9a-f]+"],
  }),
  textInName: () => undefined,
  isBuiltIn: (name) => /^(?:struct_\d+|u?int\d+_t|_INSERT|_ccall|(?:Add|Sub|Mul|Div)V|\w+_calculate_\w+)$/.test(name),
  layout: /; {2}\/\/ |\/\* do not return \*\/|\ba0\b|^extern |\)\n\{\n {4}\S/m,
  respellings: [
    // One of several functions of the same name: `::0x40a350::parse`.
    [/::0x[0-9a-f]+::/y, () => ""],
    // A stack variable that angr failed to name: `<0x405d68[is_23]|Stack bp-0x2b8, 1 B>`.
    [/<0x[^|\n]{1,60}\|Stack bp[-+]0x([0-9a-f]+), \d+ B>/y, ([, offset]) => `stack_${offset}`],
  ],
  supplies: isSupplied,
  toC: withGhidraSupport,
};
