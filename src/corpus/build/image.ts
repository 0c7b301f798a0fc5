import { wordsIn } from "../../base/text.js";
import {
  type ElfFile,
  type ElfSymbol,
  RELOCATION_TYPES,
  SECTION_FLAGS,
  type Section,
  sectionNamed,
} from "../../binary/elf-file.js";
import type { GhidraFunction, GhidraResult } from "../../decompilers/ghidra/driver/protocol.js";
import type { PrintedFunction, StoredImage } from "../../decompilers/ghidra/image.js";

const DATA_SECTIONS = [".rodata", ".data.rel.ro", ".data", ".bss"];

const holds = (section: Section | undefined, address: number): boolean =>
  section !== undefined && section.address <= address && address < section.address + section.size;

const dataOf = (elf: ElfFile): Section[] => DATA_SECTIONS.flatMap((name) => sectionNamed(elf, name) ?? []);

export const exportedSymbols = (elf: ElfFile): ElfSymbol[] => elf.symbols.filter(({ binding }) => binding !== "local");

/** The words of data that the loader fills with an address, for a binary that is loaded at `base`. */
function pointersOf(elf: ElfFile, base: number): StoredImage["pointers"] {
  const data = dataOf(elf);
  return (elf.sections[0]?.relocations ?? []).flatMap(({ offset, type, symbol, addend }) => {
    if (!data.some((section) => holds(section, offset))) return [];
    if (type === RELOCATION_TYPES.absolute) return { address: base + offset, to: addend, symbol: symbol.name };
    return type === RELOCATION_TYPES.relativeToBase ? { address: base + offset, to: base + addend } : [];
  });
}

/** The addresses of the functions that a binary's data points to. */
export function callbacksOf(elf: ElfFile): number[] {
  return pointersOf(elf, 0).flatMap(({ to, symbol }) => (!symbol && holds(sectionNamed(elf, ".text"), to) ? to : []));
}

/** Sorts by name, without repeats. Ghidra's own order is that of its hash tables, and would make records differ. */
export function sortedByName<T extends { name: string }>(values: T[]): T[] {
  return [...new Map(values.map((value) => [value.name, value])).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function factsOf({ address, variables, bitCasts }: GhidraFunction): Omit<PrintedFunction, "name" | "text"> {
  return { address, variables: sortedByName(variables).map(({ stays: _, ...storage }) => storage), bitCasts };
}

/** What the target's text needs to run again. `elf` is unstripped. `shared` names the globals that the test uses too. */
export function imageOf({ base, functions }: GhidraResult, elf: ElfFile, shared: string[]): StoredImage {
  const [target, ...callees] = functions;
  const words = new Set(functions.flatMap(({ text }) => wordsIn(text)));
  const globals = functions
    .flatMap((each) => each.globals)
    .filter(({ name }) => words.has(name) || words.has(`_${name}`));
  // Ghidra prints some addresses as plain numbers.
  const isDataAddress = (word: string): boolean =>
    word.startsWith("0x") && dataOf(elf).some((section) => holds(section, Number(word) - base));
  const usesData = globals.length > 0 || [...words].some(isDataAddress);
  const blocks = dataOf(elf).map(({ name, address, size, flags, bytes }) => {
    const hex = bytes.toString("hex", 0, bytes.findLastIndex((byte) => byte !== 0) + 1);
    return { name, address: base + address, size, writable: (flags & SECTION_FLAGS.write) !== 0, hex };
  });
  const sharedSymbols = sortedByName(exportedSymbols(elf).filter(({ name }) => shared.includes(name)));
  return {
    ...factsOf(target),
    callees: callees.map((callee) => ({ name: callee.name, text: callee.text, ...factsOf(callee) })),
    globals: sortedByName(globals),
    blocks: usesData ? blocks : [],
    pointers: usesData ? pointersOf(elf, base) : [],
    shared: sharedSymbols.map(({ name, value, size }) => ({ name, address: base + value, size })),
  };
}
