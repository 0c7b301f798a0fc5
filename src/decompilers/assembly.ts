import type { Dialect } from "./dialect.js";
import { isSupplied, withGhidraSupport } from "./ghidra/recompile/support.js";

/** The name of the function, if a text is assembly in this dialect: it starts with a line such as `<func0>:`. */
export const assemblyName = (text: string): string | undefined => /^\s*<([\w.$]+)>:[ \t]*\r?\n/.exec(text)?.[1];

const OBJDUMP_FUNCTION = /^[0-9a-f]+ <([\w.$]+)>:\n((?: *[0-9a-f]+:\t.*\n?)+)/gm;

export const isObjdump = (text: string): boolean => text.search(OBJDUMP_FUNCTION) >= 0;

/**
 * One function of plain `objdump -d` output in this dialect: without addresses, bytes and comments. It is the function
 * `target`, or the only one. Undefined for any other text.
 */
export function fromObjdump(text: string, target: string): string | undefined {
  const functions = [...text.matchAll(OBJDUMP_FUNCTION)];
  const [, name, body] = functions.find((found) => found[1] === target || functions.length === 1) ?? [];
  const lines = body?.split("\n").map((line) => line.replace(/^.*?:\t(?:(?:[0-9a-f]{2} )+\s*)?|\s*#.*/g, "").trim());
  return lines && `<${name}>:\n${lines.filter(Boolean).join("\n")}\n`;
}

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
