import { parse } from "csv-parse/sync";
import { InputError, messageOf } from "../../base/errors.js";
import { DIMENSIONS } from "../../base/vocabulary.js";
import type { JudgeScores } from "../../run/evidence/evidence.js";

export interface SheetRow {
  id: string;
  /** Its row number in a spreadsheet, from 1. */
  row: number;
  /** Null for a row that the rater left wholly blank. */
  scores: JudgeScores | null;
}

const COLUMNS = ["id", ...DIMENSIONS];

const normalized = (cell: string | undefined): string => (cell ?? "").trim().toLowerCase();
const isHeader = (cells: string[]): boolean => COLUMNS.every((column) => cells.map(normalized).includes(column));

/** Reads a filled sheet, whichever delimiter the spreadsheet chose and whatever stands above its header. */
export function parseSheet(text: string, name: string): SheetRow[] {
  const delimiter = /\bnaming *"? *([,;\t]) *"? *(?:id|pair|structure|comments|overall|code)\b/i.exec(text)?.[1] ?? ",";
  let table: string[][];
  try {
    table = parse(text, {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
    });
  } catch (error) {
    throw new InputError(`${name} is not well-formed CSV: ${messageOf(error)}`);
  }
  const headerAt = table.findIndex(isHeader);
  const header = table[headerAt]?.map(normalized);
  if (!header)
    throw new InputError(
      `${name} has no row with the columns ${COLUMNS.join(", ")}. Keep the sheet's header, and save it as CSV.`,
    );

  return table.flatMap((cells, index): SheetRow[] => {
    const [id = "", ...given] = COLUMNS.map((column) => normalized(cells[header.indexOf(column)]));
    const row = index + 1;
    const blank = given.every((cell) => cell === "");
    const hasId = /^r[0-9a-f]{10}$/.test(id);
    if (index <= headerAt || isHeader(cells) || (blank && !hasId)) return [];
    if (!hasId) {
      throw new InputError(
        `${name}, row ${row} has scores but no id. Restore its id, or delete it if it is a total or a note.`,
      );
    }
    if (blank) return [{ id, row, scores: null }];
    const scores = DIMENSIONS.map((dimension, at) => {
      const score = /^([1-5])([.,]0*)?$/.exec(given[at] ?? "")?.[1];
      if (!score)
        throw new InputError(
          `${name}, row ${row}: ${dimension} is "${given[at]?.slice(0, 40)}". Give a whole number from 1 to 5.`,
        );
      return [dimension, Number(score)];
    });
    return [{ id, row, scores: Object.fromEntries(scores) }];
  });
}
