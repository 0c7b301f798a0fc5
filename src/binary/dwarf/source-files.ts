// The names of a unit's source files, from the header of its line table.
import { posix } from "node:path";
import { range } from "../../base/collections.js";
import { AT } from "./codes.js";
import { Cursor } from "./cursor.js";
import { type DebugEntry, type DebugUnit, numberOf, rootOf, stringFrom, textOf } from "./entries.js";
import { readForm } from "./forms.js";

interface PathInTable {
  path: string;
  folder: number;
}

const CONTENT = { path: 1, folder: 2 };

function version5Paths(cursor: Cursor, unit: DebugUnit, offsetSize: number): PathInTable[] {
  const columns = range(cursor.fixed(1)).map(() => ({ content: cursor.leb(), form: cursor.leb() }));
  const paths: PathInTable[] = [];
  for (let left = cursor.leb(); left > 0 && columns.length > 0; left--) {
    const row = { path: "", folder: 0 };
    for (const { content, form } of columns) {
      const raw = readForm(cursor, form, offsetSize);
      if (content === CONTENT.path) row.path = stringFrom(unit, raw);
      if (content === CONTENT.folder) row.folder = Number(raw.value);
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

function readFileNames(unit: DebugUnit): string[] {
  const at = numberOf(rootOf(unit), AT.lineTable);
  if (at === undefined) return [];
  const cursor = new Cursor(unit.info.section("line"), at);
  const { offsetSize } = cursor.extent();
  const version = cursor.fixed(2);
  // Skip what only the line program needs: fields of fixed size, then the operand count of each opcode.
  cursor.bytes((version >= 5 ? 2 : 0) + offsetSize + (version >= 4 ? 5 : 4));
  cursor.bytes(cursor.fixed(1) - 1);
  const [folders, files] = [0, 3].map((numbers) =>
    version >= 5 ? version5Paths(cursor, unit, offsetSize) : version4Paths(cursor, numbers),
  );
  const within = (folder: string, path: string): string => (posix.isAbsolute(path) ? path : posix.join(folder, path));
  const compiledIn = textOf(rootOf(unit), AT.compileFolder) ?? "";
  return (files ?? []).map(({ path, folder }) => within(compiledIn, within(folders?.[folder]?.path ?? "", path)));
}

const fileNames = new WeakMap<DebugUnit, string[]>();

/** The path of the file that declares an entry, as it was on the machine that compiled it. */
export function sourceFileOf(entry: DebugEntry): string | undefined {
  const names = fileNames.get(entry.unit) ?? readFileNames(entry.unit);
  fileNames.set(entry.unit, names);
  return names[numberOf(entry, AT.file) ?? -1];
}
