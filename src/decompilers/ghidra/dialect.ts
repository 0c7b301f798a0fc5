import type { Dialect } from "../dialect.js";
import { GENERIC_TYPE, ghidraNameKind, INTRINSIC, prefixOf, textInName } from "./names.js";
import { reassemble } from "./recompile/reassemble.js";
import { isSupplied, withGhidraSupport } from "./recompile/support.js";

export const ghidra: Dialect = {
  madeUpKind: ghidraNameKind,
  prefixOf,
  textInName,
  isBuiltIn: (name) => GENERIC_TYPE.test(name) || INTRINSIC.test(name),
  supplies: isSupplied,
  toC: withGhidraSupport,
  toCWithImage: reassemble,
};
