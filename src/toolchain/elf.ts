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

/** A little-endian 64-bit ELF file, as far as memfloor needs it. */
export interface Elf {
  sections: Map<string, Section>;
  /** The symbols that other objects can see. */
  symbols: ElfSymbol[];
  relocations: Relocation[];
}

const SECTION_HEADER_BYTES = 64;
const ENTRY_BYTES = 24;
const SHT_NOBITS = 8;
const SHF_WRITE = 1;
const STB_LOCAL = 0;
const SYMBOL_KINDS = ["other", "object", "function"] as const;
const R_X86_64_64 = 1;
const R_X86_64_RELATIVE = 8;
const NOTHING = Buffer.alloc(0);

const wordAt = (bytes: Buffer, offset: number): number => Number(bytes.readBigInt64LE(offset));

export function stringAt(bytes: Buffer, offset: number): string {
  return bytes.toString("utf8", offset, bytes.indexOf(0, offset));
}

function records(bytes: Buffer, size: number): Buffer[] {
  return Array.from({ length: bytes.length / size }, (_, index) => bytes.subarray(index * size, (index + 1) * size));
}

function readSections(file: Buffer): Map<string, Section> {
  const start = wordAt(file, 0x28);
  const table = file.subarray(start, start + file.readUInt16LE(0x3c) * SECTION_HEADER_BYTES);
  const namesAt = wordAt(table, file.readUInt16LE(0x3e) * SECTION_HEADER_BYTES + 0x18);
  return new Map(
    records(table, SECTION_HEADER_BYTES).map((header) => {
      const name = stringAt(file, namesAt + header.readUInt32LE(0));
      const [offset, size] = [wordAt(header, 0x18), wordAt(header, 0x20)];
      const bytes = header.readUInt32LE(4) === SHT_NOBITS ? NOTHING : file.subarray(offset, offset + size);
      const writable = (wordAt(header, 8) & SHF_WRITE) !== 0;
      return [name, { name, address: wordAt(header, 0x10), size, writable, bytes }];
    }),
  );
}

export function readElf(file: Buffer): Elf {
  const sections = readSections(file);
  const bytesOf = (name: string): Buffer => sections.get(name)?.bytes ?? NOTHING;
  const symbols = records(bytesOf(".symtab"), ENTRY_BYTES)
    .filter((entry) => entry.readUInt8(4) >> 4 !== STB_LOCAL)
    .map((entry) => ({
      name: stringAt(bytesOf(".strtab"), entry.readUInt32LE(0)),
      address: wordAt(entry, 8),
      size: wordAt(entry, 16),
      kind: SYMBOL_KINDS[entry.readUInt8(4) & 0xf] ?? "other",
    }));
  const relocations = records(bytesOf(".rela.dyn"), ENTRY_BYTES).flatMap((entry): Relocation[] => {
    const cell = { address: wordAt(entry, 0), to: wordAt(entry, 16) };
    const type = entry.readUInt32LE(8);
    if (type !== R_X86_64_64) return type === R_X86_64_RELATIVE ? [cell] : [];
    const nameAt = bytesOf(".dynsym").readUInt32LE(entry.readUInt32LE(12) * ENTRY_BYTES);
    return [{ ...cell, symbol: stringAt(bytesOf(".dynstr"), nameAt) }];
  });
  return { sections, symbols, relocations };
}
