// The tree of entries in .debug_info, for DWARF 4 and 5. An entry's attributes are decoded when they are asked for.
import { inflateSync } from "node:zlib";
import { decompress as unzstd } from "fzstd";
import { present } from "../../base/collections.js";
import { memoized } from "../../base/memoized.js";
import { type ElfFile, sectionNamed } from "../elf-file.js";
import { AT, TAG } from "./codes.js";
import { Cursor } from "./cursor.js";
import { IMPLICIT_CONSTANT, type RawValue, readForm } from "./forms.js";

export interface DebugInfo {
  /** The bytes of .debug_<name>, decompressed. Empty if there is no such section. */
  section(name: string): Buffer;
  byOffset: Map<number, DebugEntry>;
  /** What `dwz` moved into a file that several binaries share. */
  shared?: DebugInfo;
}

export interface DebugUnit {
  info: DebugInfo;
  start: number;
  version: number;
  offsetSize: number;
  /** Where its root entry is. */
  rootOffset: number;
}

interface Abbreviation {
  tag: number;
  hasChildren: boolean;
  attributes: { name: number; form: number; constant?: number }[];
}

export interface DebugEntry {
  tag: number;
  unit: DebugUnit;
  abbreviation: Abbreviation;
  /** Where its values begin in .debug_info. */
  valuesAt: number;
  children: DebugEntry[];
}

const COMPRESSED = 0x800;
const ZSTD = 2;
/** The kinds of DWARF 5 unit that describe code: full and partial ones. */
const CODE_UNITS = [1, 3];

function debugSection(elf: ElfFile, name: string): Buffer {
  // Older linkers mark a compressed section by its name, and give it a header of 12 bytes.
  const renamed = sectionNamed(elf, `.zdebug_${name}`);
  if (renamed) return inflateSync(renamed.bytes.subarray(12));
  const { flags = 0, bytes = Buffer.alloc(0) } = sectionNamed(elf, `.debug_${name}`) ?? {};
  if (!(flags & COMPRESSED)) return bytes;
  return bytes.readUInt32LE(0) === ZSTD ? Buffer.from(unzstd(bytes.subarray(24))) : inflateSync(bytes.subarray(24));
}

export const hasDebugInfo = (elf: ElfFile): boolean =>
  elf.sections.some(({ name, bytes }) => /^\.z?debug_info$/.test(name) && bytes.length > 0);

function readAbbreviations(cursor: Cursor): Map<number, Abbreviation> {
  const table = new Map<number, Abbreviation>();
  for (let code = cursor.leb(); code !== 0; code = cursor.leb()) {
    const abbreviation: Abbreviation = { tag: cursor.leb(), hasChildren: cursor.fixed(1) !== 0, attributes: [] };
    for (let name = cursor.leb(), form = cursor.leb(); name !== 0; name = cursor.leb(), form = cursor.leb()) {
      abbreviation.attributes.push({ name, form, constant: form === IMPLICIT_CONSTANT ? cursor.leb(true) : undefined });
    }
    table.set(code, abbreviation);
  }
  return table;
}

/** Reads an entry's values in turn, as far as the attribute `wanted`. */
function readValues(cursor: Cursor, { abbreviation, unit }: DebugEntry, wanted?: number): RawValue | undefined {
  for (const { name, form, constant } of abbreviation.attributes) {
    const raw: RawValue =
      constant === undefined ? readForm(cursor, form, unit.offsetSize) : { kind: "plain", value: constant };
    if (name === wanted) return raw;
  }
  return undefined;
}

function readEntry(cursor: Cursor, unit: DebugUnit, table: Map<number, Abbreviation>): DebugEntry | undefined {
  const { offset } = cursor;
  const code = cursor.leb();
  if (code === 0) return undefined;
  const abbreviation = table.get(code);
  if (!abbreviation) throw new RangeError("An entry has an unknown abbreviation.");
  const entry: DebugEntry = { tag: abbreviation.tag, unit, abbreviation, valuesAt: cursor.offset, children: [] };
  unit.info.byOffset.set(offset, entry);
  readValues(cursor, entry);
  while (abbreviation.hasChildren) {
    const child = readEntry(cursor, unit, table);
    if (!child) break;
    entry.children.push(child);
  }
  return entry;
}

/** Units of older versions are skipped: start-up code that was written in assembly often brings some. */
export function readDebugInfo(elf: ElfFile, shared?: DebugInfo): DebugInfo {
  const section = memoized(String, (name: string) => debugSection(elf, name));
  const info: DebugInfo = { section, byOffset: new Map(), shared };
  const tableAt = memoized(Number, (at: number) => readAbbreviations(new Cursor(section("abbrev"), at)));
  for (const cursor = new Cursor(section("info")); !cursor.done; ) {
    const start = cursor.offset;
    const { end, offsetSize } = cursor.extent();
    const version = cursor.fixed(2);
    if (version === 4 || (version === 5 && CODE_UNITS.includes(cursor.fixed(1)))) {
      // The two versions give the size of an address, which is always 8 here, before and after this offset.
      if (version === 5) cursor.fixed(1);
      const table = tableAt(cursor.fixed(offsetSize));
      if (version === 4) cursor.fixed(1);
      readEntry(cursor, { info, start, version, offsetSize, rootOffset: cursor.offset }, table);
    }
    cursor.offset = end;
  }
  return info;
}

/** Every entry, also those that `dwz` moved away. */
export const allEntries = ({ byOffset, shared }: DebugInfo): DebugEntry[] => [
  ...byOffset.values(),
  ...(shared?.byOffset.values() ?? []),
];

export const has = (entry: DebugEntry, attribute: number): boolean =>
  entry.abbreviation.attributes.some(({ name }) => name === attribute);

export function rawValueOf(entry: DebugEntry, attribute: number): RawValue | undefined {
  if (!has(entry, attribute)) return undefined;
  return readValues(new Cursor(entry.unit.info.section("info"), entry.valuesAt), entry, attribute);
}

export const rootOf = ({ info, rootOffset }: DebugUnit): DebugEntry => present(info.byOffset.get(rootOffset));

/** Element `index` of a unit's table of offsets or addresses, whose start the root's attribute `base` gives. */
export function tableElement(unit: DebugUnit, section: string, base: number, index: number): number {
  const size = section === "addr" ? 8 : unit.offsetSize;
  return new Cursor(unit.info.section(section), (numberOf(rootOf(unit), base) ?? 0) + index * size).fixed(size);
}

/** A constant, an offset or an address. */
export function numberOf(entry: DebugEntry, attribute: number): number | undefined {
  const { kind, value } = rawValueOf(entry, attribute) ?? {};
  if (typeof value !== "number") return undefined;
  if (kind === "address-index") return tableElement(entry.unit, "addr", AT.addressBase, value);
  return kind === "plain" || kind === "address" ? value : undefined;
}

export function stringFrom(unit: DebugUnit, { kind, value }: RawValue): string {
  if (typeof value !== "number") return value.toString();
  const at = kind === "string-index" ? tableElement(unit, "str_offsets", AT.stringOffsetsBase, value) : value;
  const info = (kind === "shared-string" && unit.info.shared) || unit.info;
  return new Cursor(info.section(kind === "line_str" ? kind : "str"), at).string();
}

export function textOf(entry: DebugEntry, attribute: number): string | undefined {
  const raw = rawValueOf(entry, attribute);
  return raw && stringFrom(entry.unit, raw);
}

export function referenceOf(entry: DebugEntry, attribute: number): DebugEntry | undefined {
  const { kind, value } = rawValueOf(entry, attribute) ?? {};
  const { info, start } = entry.unit;
  if (kind === "shared-reference") return info.shared?.byOffset.get(Number(value));
  if (kind === "unit-reference") return info.byOffset.get(start + Number(value));
  return kind === "reference" ? info.byOffset.get(Number(value)) : undefined;
}

/** A function that was also inlined is described once. Each copy of it, and of its variables, points to that origin. */
export function originOf(entry: DebugEntry): DebugEntry {
  const origin = referenceOf(entry, AT.origin);
  return origin ? originOf(origin) : entry;
}

/** The names of those entries that have one. */
export const namesOf = (entries: readonly DebugEntry[]): string[] =>
  entries.flatMap((entry) => textOf(entry, AT.name) ?? []);

/** A function's definition, also one that was inlined everywhere. */
export const definesFunction = (entry: DebugEntry): boolean =>
  entry.tag === TAG.function && !has(entry, AT.declaration);
