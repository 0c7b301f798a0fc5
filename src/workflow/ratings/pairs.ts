import { sha256 } from "../../base/digest.js";
import { RAW_ARM } from "../../base/vocabulary.js";
import { type Cell, cellId } from "../../run/evidence/evidence.js";
import { INPUTS } from "../../run/evidence/rows.js";
import type { RunFolder } from "../../run/evidence/run-folder.js";

export interface Shown {
  cell: Cell;
  code: string;
}

/** Ghidra's text and one refiner's first intact reply, for one item at one level. */
export type Pair = [raw: Shown, refined: Shown];

/** Every pair that a judge run saw, sorted. */
export function pairsOf(run: RunFolder): Pair[] {
  const shown = new Map(
    INPUTS.read(run.path).flatMap(({ text, ...cell }) =>
      text === null ? [] : [[cellId(cell), { cell, code: text }] as const],
    ),
  );
  return [...shown.keys()].sort().flatMap((id): Pair[] => {
    const refined = shown.get(id);
    const raw = refined && shown.get(cellId({ ...refined.cell, arm: RAW_ARM }));
    return raw && raw !== refined ? [[raw, refined]] : [];
  });
}

/**
 * A row's label on a sheet. It tells the rater nothing, yet any clone of the study can work out what it stands for, so
 * there is no key to lose. The leading letter keeps a spreadsheet from reading it as a number.
 */
export function rowId(run: RunFolder, [, refined]: Pair, side: Shown, retest: boolean): string {
  return `r${sha256([run.id, run.start.date, cellId(refined.cell), side.cell.arm, retest].join(" ")).slice(0, 10)}`;
}
