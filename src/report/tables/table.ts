import { unique } from "../../base/collections.js";
import type { Entry } from "../../numbers/entry.js";
import { type Cell, plain, quantitiesOf } from "../text/phrase.js";

/** A `label` says which row this is, a `word` is a short value, and `prose` may be wrapped. */
export type Role = "label" | "number" | "word" | "prose";

export interface Column<R> {
  head: string;
  role: Role;
  cell(row: R): Cell;
}

/** A grid of its own, with its own columns. */
export interface Part {
  heading: string;
  columns: { head: string; role: Role }[];
  rows: Cell[][];
}

/** A table as data. Markdown, LaTeX, CSV and HTML are all written from this. */
export interface Table {
  title: string;
  parts: Part[];
  notes: string[];
}

export interface NamedTable extends Table {
  /** The stem of its files: `table-7`. */
  name: string;
  /** `Table 7`. */
  label: string;
}

const ofRole =
  (role: Role) =>
  <R>(head: string, cell: (row: R) => Cell): Column<R> => ({ head, role, cell });

export const number = ofRole("number");
export const word = ofRole("word");
export const prose = ofRole("prose");

export function label<R>(head: string, text: (row: R) => string): Column<R> {
  return { head, role: "label", cell: (row) => [text(row)].filter(Boolean) };
}

/** Columns that are empty throughout are dropped, and so are rows that hold only labels. */
export function part<R>(heading: string, rows: readonly R[], columns: Column<NoInfer<R>>[]): Part {
  const grid = rows
    .map((row) => columns.map((column) => column.cell(row)))
    .filter((cells) => cells.some((cell, index) => cell.length > 0 && columns[index]?.role !== "label"));
  const kept = columns.map((_, index) => grid.some((cells) => cells[index]?.length));
  const isKept = (_: unknown, index: number): boolean => kept[index] === true;
  return {
    heading,
    columns: columns.filter(isKept).map(({ head, role }) => ({ head, role })),
    rows: grid.map((cells) => cells.filter(isKept)),
  };
}

export function chunks<T>(values: readonly T[], most: number): T[][] {
  const count = Math.ceil(values.length / most);
  const each = Math.ceil(values.length / count);
  return Array.from({ length: count }, (_, index) => values.slice(index * each, (index + 1) * each));
}

export type Standing = Entry["standing"];

export function standingsOf(cells: Cell[]): Standing[] {
  return unique(cells.flatMap(quantitiesOf).flatMap(({ entries }) => entries.map((entry) => entry.standing)));
}

const MARKS = new Map<Standing, string>([
  ["exploratory", "‡"],
  ["registered extension", "†"],
]);

/** Where standings are mixed, marks each cell that is not pre-registered. Either way a note gives the standing. */
export function withStandings<T extends Table>(table: T): T {
  const standings = standingsOf(table.parts.flatMap(({ rows }) => rows.flat()));
  if (standings.includes("published")) return table;
  if (standings.length < 2) return { ...table, notes: [...table.notes, `Standing: ${standings.join()}.`] };
  const marked = (cell: Cell): Cell => {
    const own = standingsOf([cell.filter((piece) => typeof piece !== "string" && piece.name !== "n")]);
    const mark = [...MARKS].find(([standing]) => own.includes(standing))?.[1];
    return mark ? [...cell, mark] : cell;
  };
  const key = [...MARKS]
    .filter(([standing]) => standings.includes(standing))
    .map(([standing, mark]) => `${mark} ${standing}`);
  const unmarked = standings.includes("pre-registered") ? ["otherwise pre-registered"] : [];
  return {
    ...table,
    parts: table.parts.map((each) => ({ ...each, rows: each.rows.map((cells) => cells.map(marked)) })),
    notes: [...table.notes, `Standing: ${[...key.reverse(), ...unmarked].join("; ")}.`],
  };
}

/** The rows as they are printed: a label that repeats the one above it, as do all to its left, is left blank. */
export function printedRows({ columns, rows }: Part): Cell[][] {
  return rows.map((cells, index) => {
    const above = rows[index - 1];
    const firstNew = cells.findIndex(
      (cell, column) => columns[column]?.role !== "label" || !above || plain(above[column] ?? []) !== plain(cell),
    );
    return cells.map((cell, column) => (column < firstNew ? [] : cell));
  });
}
