import type { Dialect } from "./dialect.js";
import { isSupplied, withGhidraSupport } from "./ghidra/recompile/support.js";

/** The name of the function, if a text is assembly in this dialect: it starts with a line such as `<func0>:`. */
export const assemblyName = (text: string): string | undefined => /^\s*<([\w.$]+)>:[ \t]*\r?\n/.exec(text)?.[1];

/** x86-64 in AT&T's syntax, as objdump prints it and as LLM4Decompile's end-to-end models read it. It has no variables. */
export const assembly: Dialect = {
  label: "assembly",
  conditions: ["intact", "twin"],
  madeUpKind: (name) => (name === "func0" ? "function" : undefined),
  prefixOf: () => "",
  textInName: () => undefined,
  isBuiltIn: () => false,
  respellings: [],
  // What is compiled is always a reply, and that is C.
  supplies: isSupplied,
  toC: withGhidraSupport,
};
