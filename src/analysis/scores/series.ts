import type { Condition } from "../../ablation/catalog.js";
import { type Dimension, RAW_ARM } from "../../base/vocabulary.js";
import type { Plan, Subset } from "../../plan/schema.js";
import { type Cell, cellId, type ExecuteRun, type JudgeRun } from "../../run/evidence/evidence.js";
import { type Grid, gridOf, minus } from "./grid.js";
import type { TierDesign } from "./scored-tier.js";

export interface Arm {
  arm: string;
  tier: string;
  condition: Condition;
}

export function cellsOf<C extends Cell>(cells: readonly C[], { arm, tier, condition }: Arm): C[] {
  return cells.filter((cell) => cell.arm === arm && cell.tier === tier && cell.condition === condition);
}

export const rawArm = (tier: string): Arm => ({ arm: RAW_ARM, tier, condition: "intact" });

/** The id of the raw cell that a cell is held against. */
export const rawCellId = (cell: Cell): string => cellId({ ...cell, ...rawArm(cell.tier), draw: 0, repeat: 0 });

/** An arm's scores minus those of intact Ghidra output. */
export const gainOver = (scores: (arm: Arm) => Grid, arm: Arm): Grid => minus(scores(arm), scores(rawArm(arm.tier)));

/**
 * The judge's scores. As in naming, a call with no function leaves its reader with Ghidra's text, and takes that
 * text's score unless the plan says `complete-case`. An invalid reply of the judge is always missing.
 */
export function readabilityScores(plan: Plan, { ratings }: JudgeRun, dimension: Dimension, arm: Arm): Grid {
  const raw = gridOf(cellsOf(ratings, rawArm(arm.tier)), ({ scores }) => scores?.[dimension]);
  return gridOf(cellsOf(ratings, arm), ({ outcome, scores, item, level }) =>
    outcome === "nothing-to-rate" && plan.analysis.failures === "zero-gain"
      ? raw.get(item)?.get(level)
      : scores?.[dimension],
  );
}

/** An instrument's grades, or without one 1 for a pass and 0 for anything else. */
export function correctnessScores({ executions }: ExecuteRun, instrument: string | undefined, arm: Arm): Grid {
  return gridOf(cellsOf(executions, arm), ({ passed, grades }) =>
    instrument === undefined ? Number(passed) : grades[instrument]?.score,
  );
}

/** The ids of a tier's items that a subset holds. */
export function subsetItems(subset: Subset, { name, items }: TierDesign): Set<string> {
  const ids = items.map(({ id }) => id);
  if ("first" in subset) return new Set(ids.slice(0, subset.first));
  const listed = new Set(subset.items[name]);
  return new Set(ids.filter((id) => listed.has(id)));
}
