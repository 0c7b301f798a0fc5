import type { Dialect } from "../dialect.js";
import { ghidraNameKind, isGenericType, isIntrinsic, prefixOf, textInName } from "./names.js";
import { reassemble } from "./recompile/reassemble.js";
import { isSupplied, withGhidraSupport } from "./recompile/support.js";

export const ghidra: Dialect = {
  madeUpKind: ghidraNameKind,
  prefixOf,
  textInName,
  isBuiltIn: (name) => isGenericType(name) || isIntrinsic(name),
  supplies: isSupplied,
  toC: withGhidraSupport,
  toCWithImage: reassemble,
};
