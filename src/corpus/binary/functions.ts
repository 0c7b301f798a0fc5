// Which functions of a binary can become items, before any is decompiled.
import { groupBy } from "../../base/collections.js";
import type { DebugEntry } from "../../binary/dwarf/entries.js";
import { type DebugFunction, readDebugFunctions } from "../../binary/dwarf/functions.js";
import { codeOf } from "../../binary/dwarf/lists.js";
import { ownVariables } from "../../binary/dwarf/variables.js";
import { SECTION_FLAGS, SYMBOL_TYPES } from "../../binary/elf-file.js";
import type { OpenBinary } from "../../binary/open.js";
import type { FunctionExtent } from "../../decompilers/ghidra/driver/protocol.js";
import { type Whereabouts, whereaboutsFinder } from "./whereabouts.js";

/** Why a function does not become an item. */
export const OMISSIONS = {
  "no-variable": "declare no variable",
  main: "are main, which in a reply is read as a test",
  "not-c": "are not C",
  clone: "are copies that the compiler specialised, such as f.isra.0",
  stub: "only jump to another function",
  duplicate: "repeat another function",
  changed: "differ from the tier's function of that name, as in another release",
  "too-large": "are too large for a prompt",
  failed: "gave no text that can be ablated",
} as const;
export type OmissionReason = keyof typeof OMISSIONS;

export interface LeftOut {
  function: string;
  reason: OmissionReason;
  detail?: string;
}

export interface BinaryFunction extends DebugFunction, Whereabouts {
  /** The file that defines it, on the machine that compiled it. */
  path: string;
  variables: DebugEntry[];
}

/** The suffixes of specialised copies. Others, such as `.lto_priv.0` and `.llvm.123`, only make a name unique. */
const CLONE = /\.(?:isra|constprop|part|cold|clone|specialized|argelim|argprom)\b/;

/** Where every function is: also one with no debug information, and a part such as gcc's `f.cold`. */
export function functionExtents({ elf, debugFile }: OpenBinary, functions: readonly DebugFunction[]): FunctionExtent[] {
  const symbols = [...debugFile.elf.symbols, ...elf.dynamicSymbols].filter(
    ({ type, section }) => type === SYMBOL_TYPES.function && section,
  );
  const sizes = new Map(symbols.map(({ value, size }) => [value, size]));
  for (const { from, to } of functions.flatMap(({ code }) => codeOf(code).slice(0, 1))) sizes.set(from, to - from);
  return [...sizes].map(([start, bytes]) => ({ start, bytes }));
}

/** The functions that the debug information describes, less those that the linker threw away. */
export function functionsWithCode({ elf, info }: OpenBinary): DebugFunction[] {
  const code = elf.sections.filter(({ flags }) => flags & SECTION_FLAGS.execute);
  return readDebugFunctions(info).filter((fn) =>
    code.some(({ address, size }) => address <= fn.address && fn.address < address + size),
  );
}

/** A byte of code gives at least two characters of text, so this is known without the slow decompilation. */
export const isTooLarge = ({ bytes }: DebugFunction, maxLength: number): boolean => 2 * bytes > maxLength;

export function chooseFunctions(
  binary: OpenBinary,
  all: readonly DebugFunction[],
  maxLength: number,
): { chosen: BinaryFunction[]; leftOut: LeftOut[] } {
  const symbolsAt = groupBy(
    binary.debugFile.elf.symbols.filter(({ type }) => type === SYMBOL_TYPES.function),
    ({ value }) => value,
  );
  const whereaboutsOf = whereaboutsFinder(binary.info);
  const chosen: BinaryFunction[] = [];
  const leftOut: LeftOut[] = [];
  // A linker may fold equal functions into one.
  const firstAt = new Map<number, string>();
  for (const fn of all) {
    const { name, address } = fn;
    const variables = ownVariables(fn);
    const symbols = symbolsAt.get(address) ?? [];
    const original = firstAt.get(address);
    if (!fn.isC) leftOut.push({ function: name, reason: "not-c" });
    else if (symbols[0] && symbols.every((symbol) => CLONE.test(symbol.name)))
      leftOut.push({ function: symbols[0].name, reason: "clone" });
    else if (variables.length === 0) leftOut.push({ function: name, reason: "no-variable" });
    else if (name === "main") leftOut.push({ function: name, reason: "main" });
    else if (original) leftOut.push({ function: name, reason: "duplicate", detail: `the same code as ${original}` });
    else if (isTooLarge(fn, maxLength))
      leftOut.push({ function: name, reason: "too-large", detail: `${fn.bytes} bytes of code` });
    else {
      firstAt.set(address, name);
      chosen.push({ ...fn, ...whereaboutsOf(fn), variables });
    }
  }
  // Of a header's equal copies, the first becomes the item. It must be the same one in whatever order they were linked.
  const copies = [...groupBy(chosen, ({ path, name }) => `${path} ${name}`).values()];
  return { chosen: copies.flatMap((each) => each.sort((a, b) => ((a.unit ?? "") < (b.unit ?? "") ? -1 : 1))), leftOut };
}
