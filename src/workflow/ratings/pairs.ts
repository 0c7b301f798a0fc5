import { sha256 } from "../../base/digest.js";
import { RAW_ARM } from "../../base/vocabulary.js";
import { type Cell, cellId } from "../../run/evidence/evidence.js";
import { INPUTS } from "../../run/evidence/rows.js";
import { isFinished, listRuns, type RunFolder } from "../../run/evidence/run-folder.js";

export interface ShownFunction {
  cell: Cell;
  code: string;
}

/** The decompiler's text and one refiner's first intact reply, for one item at one level. */
export type RatingPair = [raw: ShownFunction, refined: ShownFunction];

export const finishedJudgeRuns = (root: string): Required<RunFolder>[] =>
  listRuns(root)
    .filter(isFinished)
    .filter(({ start }) => start.kind === "judge");

/** Every pair that a judge run saw, sorted. */
export function ratingPairsOf(run: RunFolder): RatingPair[] {
  const shown = new Map(
    INPUTS.read(run.path).flatMap(({ text, ...cell }) =>
      text === null ? [] : [[cellId(cell), { cell, code: text }] as const],
    ),
  );
  return [...shown.keys()].sort().flatMap((id): RatingPair[] => {
    const refined = shown.get(id);
    const raw = refined && shown.get(cellId({ ...refined.cell, arm: RAW_ARM }));
    return raw && raw !== refined ? [[raw, refined]] : [];
  });
}

/**
 * A row's label on a sheet. It tells the rater nothing, yet any clone of the study can work out what it stands for, so
 * no separate list of labels can get lost. The leading letter keeps a spreadsheet from reading it as a number.
 */
export function rowId(run: RunFolder, [, refined]: RatingPair, side: ShownFunction, retest: boolean): string {
  return `r${sha256([run.id, run.start.date, cellId(refined.cell), side.cell.arm, retest].join(" ")).slice(0, 10)}`;
}
