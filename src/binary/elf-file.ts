import { present, range } from "../base/collections.js";

export const SECTION_FLAGS = { write: 0x1, alloc: 0x2, execute: 0x4, merge: 0x10, strings: 0x20 } as const;
export const SECTION_TYPES = { bits: 1, symbols: 2, relocations: 4, note: 7, zeroes: 8, dynamicSymbols: 11 } as const;
export const SYMBOL_TYPES = { none: 0, data: 1, function: 2, section: 3, file: 4, threadLocal: 6 } as const;
export const RELOCATION_TYPES = { absolute: 1, relativeToBase: 8 } as const;
export const HEADER_BYTES = 64;
/** The size of a symbol, and of a relocation. */
export const ENTRY_BYTES = 24;

export type Machine = "x86-64" | "AArch64";
const MACHINES: Record<number, Machine> = { 62: "x86-64", 183: "AArch64" };

/** Undefined for any other processor, and for a 32-bit or big-endian file. */
export const machineOf = (file: Buffer): Machine | undefined =>
  file[4] === 2 && file[5] === 1 ? MACHINES[file.readUInt16LE(18)] : undefined;

export interface ElfSymbol {
  name: string;
  type: number;
  binding: "local" | "global" | "other";
  /** Undefined for a symbol that the object only refers to, and for one that is absolute or common. */
  section: Section | undefined;
  undefined: boolean;
  /** In a linked file, the address. In an object file, the offset in `section`. */
  value: number;
  size: number;
}

export interface Relocation {
  offset: number;
  type: number;
  symbol: ElfSymbol;
  addend: number;
}

export interface Section {
  name: string;
  type: number;
  flags: number;
  /** Zero until the file is linked. */
  address: number;
  size: number;
  alignment: number;
  /** Where its header and its bytes begin in the file. */
  headerAt: number;
  start: number;
  entrySize: number;
  /** Empty for a section of zeroes. */
  bytes: Buffer;
  /** The relocations that apply to this section. Those that the loader applies are listed under section 0. */
  relocations: Relocation[];
}

export interface ElfFile {
  sections: Section[];
  symbols: ElfSymbol[];
  /** What a linked file imports and exports, in the order of its table. */
  dynamicSymbols: ElfSymbol[];
}

export const sectionNamed = ({ sections }: ElfFile, wanted: string): Section | undefined =>
  sections.find(({ name }) => name === wanted);

const int64At = (bytes: Buffer, at: number): number => bytes.readInt32LE(at + 4) * 2 ** 32 + bytes.readUInt32LE(at);

export const stringAt = (table: Buffer, at: number): string => table.toString("utf8", at, table.indexOf(0, at));

function readSymbols(table: Buffer, names: Buffer, sections: readonly Section[]): ElfSymbol[] {
  return range(table.length / ENTRY_BYTES).map((index) => {
    const at = ENTRY_BYTES * index;
    const [info, home] = [table.readUInt8(at + 4), table.readUInt16LE(at + 6)];
    return {
      name: stringAt(names, table.readUInt32LE(at)),
      type: info & 0xf,
      binding: (["local", "global"] as const)[info >> 4] ?? "other",
      section: home === 0 ? undefined : sections[home],
      undefined: home === 0,
      value: int64At(table, at + 8),
      size: int64At(table, at + 16),
    };
  });
}

/** Reads a file as the assembler or the linker wrote it. Undefined if it is not for `machine`, or lists no sections. */
export function readElfFile(file: Buffer, machine: Machine = "x86-64"): ElfFile | undefined {
  const count = file.readUInt16LE(60);
  if (machineOf(file) !== machine || count === 0) return undefined;

  const headers = range(count).map((index) => int64At(file, 40) + HEADER_BYTES * index);
  const sections = headers.map((at): Section => {
    const [type, start, size] = [file.readUInt32LE(at + 4), int64At(file, at + 24), int64At(file, at + 32)];
    return {
      name: "",
      type,
      flags: file.readUInt32LE(at + 8),
      address: int64At(file, at + 16),
      size,
      headerAt: at,
      start,
      alignment: int64At(file, at + 48) || 1,
      entrySize: int64At(file, at + 56),
      bytes: file.subarray(start, type === SECTION_TYPES.zeroes ? start : start + size),
      relocations: [],
    };
  });
  const headerWord = (index: number, at: number): number => file.readUInt32LE(present(headers[index]) + at);
  const sectionNames = present(sections[file.readUInt16LE(62)]).bytes;
  for (const [index, section] of sections.entries()) section.name = stringAt(sectionNames, headerWord(index, 0));

  const symbolsOf = (tableType: number): ElfSymbol[] => {
    const index = sections.findIndex(({ type }) => type === tableType);
    const table = sections[index];
    return table ? readSymbols(table.bytes, present(sections[headerWord(index, 40)]).bytes, sections) : [];
  };
  const symbols = symbolsOf(SECTION_TYPES.symbols);
  const dynamicSymbols = symbolsOf(SECTION_TYPES.dynamicSymbols);

  for (const [index, { type, bytes }] of sections.entries()) {
    if (type !== SECTION_TYPES.relocations) continue;
    const isDynamic = sections[headerWord(index, 40)]?.type === SECTION_TYPES.dynamicSymbols;
    const table = isDynamic ? dynamicSymbols : symbols;
    const { relocations } = present(sections[headerWord(index, 44)]);
    for (let at = 0; at < bytes.length; at += ENTRY_BYTES) {
      // A static executable has relocations but no table of symbols for them.
      const symbol = table[bytes.readUInt32LE(at + 12)];
      if (!symbol) continue;
      relocations.push({
        offset: int64At(bytes, at),
        type: bytes.readUInt32LE(at + 8),
        symbol,
        addend: int64At(bytes, at + 16),
      });
    }
  }
  return { sections, symbols, dynamicSymbols };
}
