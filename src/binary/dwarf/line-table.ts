// A unit's line table: its source files, and the place in them of each piece of code.
import { posix } from "node:path";
import { range } from "../../base/collections.js";
import { AT } from "./codes.js";
import { Cursor } from "./cursor.js";
import { type DebugEntry, type DebugUnit, numberOf, rootOf, stringFrom, textOf } from "./entries.js";
import { readForm } from "./forms.js";

interface PathInTable {
  path: string;
  folder: number;
  md5?: string;
}

export interface SourceFile {
  /** As it was on the machine that compiled it. */
  path: string;
  /** The digest of its bytes. clang records one in DWARF 5. */
  md5?: string;
}

/** Where the code at an address came from. A line or a column of 0 is not known. */
export interface LineRow {
  address: number;
  path: string | undefined;
  line: number;
  column: number;
}

interface LineTable {
  files: SourceFile[];
  /** Runs the table's program. */
  rows(): LineRow[];
}

const CONTENT = { path: 1, folder: 2, md5: 5 };
/** DWARF 5, tables 7.25 and 7.26. Other opcodes change nothing that is read here. */
const OPCODE = { extended: 0, copy: 1, advance: 2, line: 3, file: 4, column: 5, constantAdvance: 8, fixedAdvance: 9 };
const EXTENDED_OPCODE = { endSequence: 1, address: 2 };

function version5Paths(cursor: Cursor, unit: DebugUnit, offsetSize: number): PathInTable[] {
  const columns = range(cursor.fixed(1)).map(() => ({ content: cursor.leb(), form: cursor.leb() }));
  const paths: PathInTable[] = [];
  for (let left = cursor.leb(); left > 0 && columns.length > 0; left--) {
    const row: PathInTable = { path: "", folder: 0 };
    for (const { content, form } of columns) {
      const raw = readForm(cursor, form, offsetSize);
      if (content === CONTENT.path) row.path = stringFrom(unit, raw);
      if (content === CONTENT.folder) row.folder = Number(raw.value);
      if (content === CONTENT.md5 && Buffer.isBuffer(raw.value)) row.md5 = raw.value.toString("hex");
    }
    paths.push(row);
  }
  return paths;
}

/** Version 4 counts from 1. A file's name is followed by its folder, its time and its size. */
function version4Paths(cursor: Cursor, numbersAfter: number): PathInTable[] {
  const paths = [{ path: "", folder: 0 }];
  for (let path = cursor.string(); path; path = cursor.string()) {
    paths.push({ path, folder: range(numbersAfter).map(() => cursor.leb())[0] ?? 0 });
  }
  return paths;
}

function readLineTable(unit: DebugUnit): LineTable {
  const at = numberOf(rootOf(unit), AT.lineTable);
  if (at === undefined) return { files: [], rows: () => [] };
  const cursor = new Cursor(unit.info.section("line"), at);
  const { end, offsetSize } = cursor.extent();
  const version = cursor.fixed(2);
  if (version >= 5) cursor.bytes(2);
  const programAt = cursor.fixed(offsetSize) + cursor.offset;
  const instructionBytes = cursor.fixed(1);
  cursor.bytes(version >= 4 ? 2 : 1);
  const [lineBase, lineRange, firstSpecial] = [cursor.bytes(1).readInt8(), cursor.fixed(1), cursor.fixed(1)];
  const operandCounts = cursor.bytes(firstSpecial - 1);
  const [folders, names] = [0, 3].map((numbers) =>
    version >= 5 ? version5Paths(cursor, unit, offsetSize) : version4Paths(cursor, numbers),
  );
  const within = (folder: string, path: string): string => (posix.isAbsolute(path) ? path : posix.join(folder, path));
  const compiledIn = textOf(rootOf(unit), AT.compileFolder) ?? "";
  const files = (names ?? []).map(({ path, folder, md5 }) => ({
    path: within(compiledIn, within(folders?.[folder]?.path ?? "", path)),
    md5,
  }));

  const rows = (): LineRow[] => {
    const found: LineRow[] = [];
    const first = { address: 0, path: files[1]?.path, line: 1, column: 0 };
    const advanceOf = (special: number): number => Math.floor((special - firstSpecial) / lineRange) * instructionBytes;
    let row = { ...first };
    for (const program = new Cursor(unit.info.section("line").subarray(programAt, end)); !program.done; ) {
      const opcode = program.fixed(1);
      if (opcode >= firstSpecial) {
        row.address += advanceOf(opcode);
        row.line += lineBase + ((opcode - firstSpecial) % lineRange);
        found.push({ ...row });
      } else if (opcode === OPCODE.extended) {
        const extended = new Cursor(program.bytes(program.leb()));
        const kind = extended.fixed(1);
        if (kind === EXTENDED_OPCODE.address) row.address = extended.fixed(8);
        if (kind === EXTENDED_OPCODE.endSequence) row = { ...first };
      } else if (opcode === OPCODE.copy) found.push({ ...row });
      else if (opcode === OPCODE.advance) row.address += program.leb() * instructionBytes;
      else if (opcode === OPCODE.constantAdvance) row.address += advanceOf(255);
      else if (opcode === OPCODE.fixedAdvance) row.address += program.fixed(2);
      else if (opcode === OPCODE.line) row.line += program.leb(true);
      else if (opcode === OPCODE.file) row.path = files[program.leb()]?.path;
      else if (opcode === OPCODE.column) row.column = program.leb();
      else for (let left = operandCounts[opcode - 1] ?? 0; left > 0; left--) program.leb();
    }
    return found;
  };
  return { files, rows };
}

const tables = new WeakMap<DebugUnit, LineTable>();

export function lineTableOf(unit: DebugUnit): LineTable {
  const table = tables.get(unit) ?? readLineTable(unit);
  tables.set(unit, table);
  return table;
}

/** The file that declares an entry. */
export const sourceFileOf = (entry: DebugEntry): SourceFile | undefined =>
  lineTableOf(entry.unit).files[numberOf(entry, AT.file) ?? -1];
