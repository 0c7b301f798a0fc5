import { match } from "ts-pattern";
import { present } from "../../base/collections.js";
import { ToolError } from "../../base/errors.js";
import type { ElfFile } from "../elf-file.js";
import { sectionNamed, stringAt } from "../elf-file.js";
import { Cursor } from "./cursor.js";

// The codes of DWARF 4, section 7.5.4.
export const TAG = {
  array: 0x01,
  parameter: 0x05,
  block: 0x0b,
  member: 0x0d,
  structure: 0x13,
  union: 0x17,
  base: 0x24,
  function: 0x2e,
  variable: 0x34,
} as const;

export const AT = {
  location: 0x02,
  name: 0x03,
  byteSize: 0x0b,
  lowPc: 0x11,
  highPc: 0x12,
  upperBound: 0x2f,
  origin: 0x31,
  count: 0x37,
  memberOffset: 0x38,
  column: 0x39,
  line: 0x3b,
  declaration: 0x3c,
  encoding: 0x3e,
  type: 0x49,
} as const;

/** A debugging information entry. A reference to another entry is that entry's offset. */
export interface DebugEntry {
  tag: number;
  attributes: Map<number, number | string | Buffer>;
  children: DebugEntry[];
}

export interface DebugUnit {
  root: DebugEntry;
  byOffset: Map<number, DebugEntry>;
}

interface Abbreviation {
  tag: number;
  hasChildren: boolean;
  forms: [attribute: number, form: number][];
}

export const debugSection = (elf: ElfFile, name: string): Buffer =>
  present(sectionNamed(elf, `.debug_${name}`), `the section .debug_${name}`).bytes;

function readAbbreviations(cursor: Cursor): Map<number, Abbreviation> {
  const table = new Map<number, Abbreviation>();
  for (let code = cursor.leb(); code !== 0; code = cursor.leb()) {
    const abbreviation: Abbreviation = { tag: cursor.leb(), hasChildren: cursor.fixed(1) !== 0, forms: [] };
    for (;;) {
      const [attribute, form] = [cursor.leb(), cursor.leb()];
      if (attribute === 0) break;
      abbreviation.forms.push([attribute, form]);
    }
    table.set(code, abbreviation);
  }
  return table;
}

/** The forms are those of DWARF 4, figure 21, as far as gcc writes them. */
function readValue(cursor: Cursor, form: number, elf: ElfFile, unitStart: number): number | string | Buffer {
  return match(form)
    .with(0x01, 0x07, () => cursor.fixed(8))
    .with(0x0b, 0x0c, () => cursor.fixed(1))
    .with(0x05, () => cursor.fixed(2))
    .with(0x06, 0x17, () => cursor.fixed(4))
    .with(0x0d, () => cursor.leb(true))
    .with(0x0f, () => cursor.leb())
    .with(0x08, () => cursor.string())
    .with(0x0e, () => stringAt(debugSection(elf, "str"), cursor.fixed(4)))
    .with(0x13, () => unitStart + cursor.fixed(4))
    .with(0x0a, () => cursor.bytes(cursor.fixed(1)))
    .with(0x03, () => cursor.bytes(cursor.fixed(2)))
    .with(0x04, () => cursor.bytes(cursor.fixed(4)))
    .with(0x09, 0x18, () => cursor.bytes(cursor.leb()))
    .with(0x19, () => 1)
    .otherwise(() => {
      throw new ToolError(`gcc wrote debug information in a form (0x${form.toString(16)}) that memfloor cannot read.`);
    });
}

/** The DWARF 4 unit that was compiled from `file`. Some systems' start-up code brings units of its own. */
export function readUnit(elf: ElfFile, file: string): DebugUnit {
  const cursor = new Cursor(debugSection(elf, "info"));
  while (!cursor.done) {
    const start = cursor.offset;
    const end = start + 4 + cursor.fixed(4);
    if (cursor.fixed(2) === 4) {
      const unit = readEntries(cursor, elf, start);
      if (unit.root.attributes.get(AT.name) === file) return unit;
    }
    cursor.offset = end;
  }
  throw new ToolError(`gcc wrote no DWARF 4 debug information for ${file}.`);
}

function readEntries(cursor: Cursor, elf: ElfFile, unitStart: number): DebugUnit {
  const abbreviations = readAbbreviations(new Cursor(debugSection(elf, "abbrev"), cursor.fixed(4)));
  cursor.fixed(1); // The size of an address.
  const byOffset = new Map<number, DebugEntry>();
  const next = (): DebugEntry | undefined => {
    const { offset } = cursor;
    const abbreviation = abbreviations.get(cursor.leb());
    if (!abbreviation) return undefined;
    const attributes = new Map(abbreviation.forms.map(([at, form]) => [at, readValue(cursor, form, elf, unitStart)]));
    const entry: DebugEntry = { tag: abbreviation.tag, attributes, children: [] };
    byOffset.set(offset, entry);
    if (abbreviation.hasChildren) for (let child = next(); child; child = next()) entry.children.push(child);
    return entry;
  };
  return { root: present(next(), "a compilation unit"), byOffset };
}

export function numberOf(entry: DebugEntry, attribute: number): number | undefined {
  const value = entry.attributes.get(attribute);
  return typeof value === "number" ? value : undefined;
}

export function referenceOf(unit: DebugUnit, entry: DebugEntry, attribute: number): DebugEntry | undefined {
  return unit.byOffset.get(numberOf(entry, attribute) ?? -1);
}
