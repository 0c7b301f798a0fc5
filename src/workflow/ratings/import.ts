import { groupBy, present } from "../../base/collections.js";
import { InputError, Refusal } from "../../base/errors.js";
import { type Progress, silent } from "../../base/progress.js";
import { MEBIBYTE, readBytes } from "../../base/text.js";
import { NAME } from "../../base/vocabulary.js";
import type { Cell } from "../../run/evidence/evidence.js";
import { RATINGS } from "../../run/evidence/rows.js";
import { withOpenStudy } from "../../run/open-study.js";
import { beginRun, finishRun } from "../../run/run-steps.js";
import { finishedJudgeRuns, ratingPairsOf, rowId } from "./pairs.js";
import { parseSheet } from "./sheet.js";

const SHEET_LIMIT = 64 * MEBIBYTE;

/** Stores a filled sheet as a numbered run. A pair that the rater left wholly blank is counted and left out. */
export function importRatings(
  root: string,
  file: string,
  { rater = "rater", progress = silent }: { rater?: string; progress?: Progress } = {},
): Promise<{ run: string; ratings: number; blank: number }> {
  return withOpenStudy(root, progress, async (study) => {
    const name = `ratings-${rater}`;
    if (!NAME.test(name)) throw new InputError("A rater's label holds only ASCII letters, digits, dots, - and _.");
    if (study.runs.has(name) || name in study.record.plan.runs) {
      throw new Refusal(`There is a run called ${name} already. Give this sheet another --rater.`);
    }
    // Ids and scores are ASCII, so it does not matter which encoding Excel gave the code.
    const rows = parseSheet(new TextDecoder().decode(readBytes(file, SHEET_LIMIT)), file);
    const known = rowsById(root);
    const seen = new Set<string>();
    const placed = rows.map(({ id, row, scores }) => {
      const place = known.get(id);
      if (!place)
        throw new InputError(`${file}, row ${row}: "${id.slice(0, 40)}" is no id from a sheet of this study.`);
      if (seen.has(id)) throw new InputError(`${file}, row ${row}: the id ${id} stands twice. Keep one of its rows.`);
      seen.add(id);
      return { ...place, row, scores };
    });
    const rated = placed.flatMap(({ scores, ...place }) => (scores ? [{ ...place, scores }] : []));
    if (rated.length === 0) throw new InputError(`${file} holds no scores.`);
    const { of } = present(rated[0]);
    if (rated.some((rating) => rating.of !== of))
      throw new InputError(`${file} mixes sheets of two judge runs. Import them apart.`);
    const [alone] =
      [...groupBy(rated, ({ pair, retest }) => `${pair} ${retest}`).values()].find(({ length }) => length < 2) ?? [];
    if (alone)
      throw new InputError(
        `${file}, row ${alone.row}: the other function of this pair has no scores. Rate both, or neither.`,
      );

    const ratings = rated
      .sort((a, b) => a.order - b.order)
      .map(({ cell, pair, retest, scores }) => ({ ...cell, pair, retest, scores }));
    const run = beginRun(study, name, { kind: "ratings", of, rater }, RATINGS.format(ratings));
    await finishRun(study, run);
    return { run: run.id, ratings: ratings.length, blank: placed.length - ratings.length };
  });
}

/** What a row of a sheet shows. */
interface RowMeaning {
  /** The judge run's name. */
  of: string;
  cell: Cell;
  pair: number;
  retest: boolean;
  /** Its place among all possible rows, by which ratings are stored whatever order the sheet was left in. */
  order: number;
}

/** Every row that a sheet of this study could hold. */
function rowsById(root: string): Map<string, RowMeaning> {
  const rows = new Map<string, RowMeaning>();
  for (const run of finishedJudgeRuns(root)) {
    for (const [index, pair] of ratingPairsOf(run).entries()) {
      for (const retest of [false, true]) {
        for (const side of pair) {
          const meaning = { of: run.start.name, cell: side.cell, pair: index + 1, retest, order: rows.size };
          rows.set(rowId(run, pair, side, retest), meaning);
        }
      }
    }
  }
  return rows;
}
