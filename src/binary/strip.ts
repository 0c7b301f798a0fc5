import { present } from "../base/collections.js";
import {
  type ElfFile,
  ENTRY_BYTES,
  HEADER_BYTES,
  SECTION_FLAGS,
  SECTION_TYPES,
  SYMBOL_TYPES,
  sectionNamed,
  stringAt,
} from "./elf-file.js";

/** The byte of a symbol whose low half is its type. */
const TYPE_AT = 4;
const VERSION_HIDDEN = 0x8000;
const SYSTEM_VERSION = /^(GLIBC|GCC)_/;

/** The name of each symbol version that a file needs from a library, such as `GLIBC_2.34`, by its number. */
function neededVersions(elf: ElfFile): Map<number, string> {
  const needs = sectionNamed(elf, ".gnu.version_r")?.bytes;
  const strings = sectionNamed(elf, ".dynstr")?.bytes;
  const versions = new Map<number, string>();
  if (!needs || !strings) return versions;
  // Both a library's entry and a version's end in the distance to the next one, or in 0.
  const chain = (at: number): number[] =>
    needs.readUInt32LE(at + 12) ? [at, ...chain(at + needs.readUInt32LE(at + 12))] : [at];
  for (const version of chain(0).flatMap((library) => chain(library + needs.readUInt32LE(library + 8)))) {
    versions.set(needs.readUInt16LE(version + 6), stringAt(strings, needs.readUInt32LE(version + 8)));
  }
  return versions;
}

/** The dynamic symbols that belong to the C library or the compiler's runtime, going by their versions. */
export function systemSymbols(elf: ElfFile): Set<string> {
  const versions = neededVersions(elf);
  const numbers = sectionNamed(elf, ".gnu.version")?.bytes;
  const isSystem = (_: unknown, index: number): boolean =>
    numbers !== undefined && SYSTEM_VERSION.test(versions.get(numbers.readUInt16LE(2 * index) & ~VERSION_HIDDEN) ?? "");
  return new Set(elf.dynamicSymbols.filter(isSystem).map(({ name }) => name));
}

/**
 * A copy with no symbol table and no debug information. Unlike `strip`, it also takes the names from exported
 * functions and globals, and it works on any processor's files. All addresses stay as they are. The imports in
 * `functions` are marked as such: a linker that did not see their library leaves them without a type.
 */
export function strippedCopy(file: Buffer, elf: ElfFile, functions: readonly string[] = []): Buffer {
  const copy = Buffer.from(file);
  for (const { name, flags, start, bytes, headerAt } of elf.sections) {
    if (flags & SECTION_FLAGS.alloc || name === ".shstrtab") continue;
    copy.fill(0, start, start + bytes.length).fill(0, headerAt, headerAt + HEADER_BYTES);
  }
  const table = elf.sections.find(({ type }) => type === SECTION_TYPES.dynamicSymbols);
  // An executable defines its own copy of a library's global, such as `stdout`.
  const system = systemSymbols(elf);
  for (const [index, symbol] of elf.dynamicSymbols.entries()) {
    const at = present(table).start + index * ENTRY_BYTES;
    if (!symbol.undefined && !system.has(symbol.name)) copy.writeUInt32LE(0, at);
    if (symbol.type === SYMBOL_TYPES.none && functions.includes(symbol.name))
      copy.writeUInt8(copy.readUInt8(at + TYPE_AT) | SYMBOL_TYPES.function, at + TYPE_AT);
  }
  return copy;
}
