import type { Dialect } from "./dialect.js";
import { isSupplied, withGhidraSupport } from "./ghidra/recompile/support.js";
import { NEUTRAL_TARGET, namedBy } from "./name-forms.js";
import { withUnderscores } from "./spelling.js";

/** The registers of x86 and Arm. A variable that lives in one is named after it. */
const REGISTER = "[re](?:[a-d]x|[sd]i|[sb]p)|r\\d{1,2}[dwb]?|[xyz]mm\\d{1,2}|x87_r\\d|[xw]\\d{1,2}|lr|[fg]sbase";

/** Binary Ninja's Pseudo C. */
export const binaryNinja: Dialect = {
  label: "Binary Ninja",
  ...namedBy({
    variable: [
      "arg\\d+",
      "(?:var|arg)_[0-9a-f]+",
      `(?:entry_|__saved_)?(?:${REGISTER})`,
      "temp\\d+|cond_\\d+|__return_addr",
    ],
    function: ["(?:j_)*sub_[0-9a-f]+", "_(?:INIT|FINI)_\\d+", NEUTRAL_TARGET],
    label: ["label_[0-9a-f]+"],
    data: ["(?:data|jump_table|lookup_table)_[0-9a-f]+"],
    field: ["field_[0-9a-f]+"],
  }),
  textInName: () => undefined,
  isBuiltIn: (name) => /^(?:u?int\d+_t|nullptr|__noreturn|__pure|__offset|__convention|(?:LOW|HIGH)[BWDQ])$/.test(name),
  layout: /\/\* (?:no return|tailcall|nop) \*\/|\)\n\n\{\n {4}\S/,
  respellings: [
    // The register of an argument that no convention explains, as in `char arg3 @ rax`.
    [/(\w+) @ \w+(?::\w+)?/y, ([, name]) => name],
    // A long string that it breaks just after the opening quote.
    [/"\n */y, () => '"'],
    // A flag that is kept in a variable: `cond:0`.
    [/cond:\d+/y, withUnderscores],
  ],
  supplies: isSupplied,
  toC: withGhidraSupport,
};
