import { present, range } from "../base/collections.js";

export const SECTION_FLAGS = { write: 0x1, alloc: 0x2, execute: 0x4, merge: 0x10, strings: 0x20 } as const;
export const SECTION_TYPES = { bits: 1, symbols: 2, relocations: 4, note: 7, zeroes: 8 } as const;
export const SYMBOL_TYPES = { none: 0, data: 1, function: 2, section: 3, file: 4 } as const;
const X86_64 = 62;

export interface ElfSymbol {
  name: string;
  type: number;
  binding: "local" | "global" | "other";
  /** Undefined for a symbol that the object only refers to, and for one that is absolute or common. */
  section: Section | undefined;
  undefined: boolean;
  value: number;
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
  size: number;
  alignment: number;
  entrySize: number;
  /** Empty for a section of zeroes. */
  bytes: Buffer;
  relocations: Relocation[];
}

export interface ElfObject {
  sections: Section[];
  symbols: ElfSymbol[];
}

/** Reads an x86-64 object file as the assembler wrote it. Undefined for another machine's. */
export function readElf(file: Buffer): ElfObject | undefined {
  const count = file.readUInt16LE(60);
  if (file.readUInt16LE(18) !== X86_64 || count === 0) return undefined;
  const wide = (bytes: Buffer, at: number): number => bytes.readInt32LE(at + 4) * 2 ** 32 + bytes.readUInt32LE(at);
  const nameAt = (table: Buffer, at: number): string => table.toString("utf8", at, table.indexOf(0, at));

  const headers = range(count).map((index) => wide(file, 40) + 64 * index);
  const sections = headers.map((at): Section => {
    const [type, start, size] = [file.readUInt32LE(at + 4), wide(file, at + 24), wide(file, at + 32)];
    return {
      name: "",
      type,
      flags: file.readUInt32LE(at + 8),
      size,
      alignment: wide(file, at + 48) || 1,
      entrySize: wide(file, at + 56),
      bytes: file.subarray(start, type === SECTION_TYPES.zeroes ? start : start + size),
      relocations: [],
    };
  });
  const headerWord = (index: number, at: number): number => file.readUInt32LE(present(headers[index]) + at);
  const sectionNames = present(sections[file.readUInt16LE(62)]).bytes;
  for (const [index, section] of sections.entries()) section.name = nameAt(sectionNames, headerWord(index, 0));

  const tableIndex = sections.findIndex(({ type }) => type === SECTION_TYPES.symbols);
  if (tableIndex < 0) return { sections, symbols: [] };
  const table = present(sections[tableIndex]).bytes;
  const names = present(sections[headerWord(tableIndex, 40)]).bytes;
  const symbols = range(table.length / 24).map((index): ElfSymbol => {
    const at = 24 * index;
    const [info, home] = [table.readUInt8(at + 4), table.readUInt16LE(at + 6)];
    return {
      name: nameAt(names, table.readUInt32LE(at)),
      type: info & 0xf,
      binding: (["local", "global"] as const)[info >> 4] ?? "other",
      section: home === 0 ? undefined : sections[home],
      undefined: home === 0,
      value: wide(table, at + 8),
    };
  });

  for (const [index, { type, bytes }] of sections.entries()) {
    if (type !== SECTION_TYPES.relocations) continue;
    const { relocations } = present(sections[headerWord(index, 44)]);
    for (let at = 0; at < bytes.length; at += 24) {
      const symbol = present(symbols[bytes.readUInt32LE(at + 12)]);
      relocations.push({
        offset: wide(bytes, at),
        type: bytes.readUInt32LE(at + 8),
        symbol,
        addend: wide(bytes, at + 16),
      });
    }
  }
  return { sections, symbols };
}
