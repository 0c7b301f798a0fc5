import type { Dialect } from "../dialect.js";
import { withUnderscores } from "../spelling.js";
import { GENERIC_TYPE, ghidraNameKind, INTRINSIC, prefixOf, STRING_NAME, textInName } from "./names.js";
import { reassemble } from "./recompile/reassemble.js";
import { isSupplied, withGhidraSupport } from "./recompile/support.js";

export const ghidra: Dialect = {
  label: "Ghidra",
  madeUpKind: ghidraNameKind,
  prefixOf,
  textInName,
  isBuiltIn: (name) => GENERIC_TYPE.test(name) || INTRINSIC.test(name),
  layout: /\)\n\n\{\n {2}\S/,
  respellings: [STRING_NAME, [/FID_conflict:\w+/y, withUnderscores]],
  supplies: isSupplied,
  toC: withGhidraSupport,
  toCWithImage: reassemble,
};
