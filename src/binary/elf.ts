import { present } from "../base/collections.js";
import { readElfFile, SECTION_FLAGS } from "./elf-file.js";

export interface Section {
  name: string;
  address: number;
  size: number;
  writable: boolean;
  /** Empty for a section, such as `.bss`, that takes no room in the file. */
  bytes: Buffer;
}

export interface ElfSymbol {
  name: string;
  address: number;
  size: number;
  kind: "function" | "object" | "other";
}

/** A cell that the loader fills with an address: `to` in this file, or that of the imported `symbol` plus `to`. */
export interface Relocation {
  address: number;
  to: number;
  symbol?: string;
}

/** A linked binary, as the loader sees it. */
export interface Elf {
  sections: Map<string, Section>;
  /** The symbols that other objects can see. */
  symbols: ElfSymbol[];
  relocations: Relocation[];
}

const SYMBOL_KINDS = ["other", "object", "function"] as const;
const R_X86_64_64 = 1;
const R_X86_64_RELATIVE = 8;

export function readElf(file: Buffer): Elf {
  const { sections, symbols } = present(readElfFile(file), "an x86-64 binary");
  return {
    sections: new Map(
      sections.map(({ name, address, size, flags, bytes }) => [
        name,
        { name, address, size, writable: (flags & SECTION_FLAGS.write) !== 0, bytes },
      ]),
    ),
    symbols: symbols
      .filter(({ binding }) => binding !== "local")
      .map(({ name, value, size, type }) => ({ name, address: value, size, kind: SYMBOL_KINDS[type] ?? "other" })),
    relocations: present(sections[0]).relocations.flatMap(({ offset, type, symbol, addend }): Relocation[] => {
      const cell = { address: offset, to: addend };
      if (type === R_X86_64_64) return [{ ...cell, symbol: symbol.name }];
      return type === R_X86_64_RELATIVE ? [cell] : [];
    }),
  };
}
