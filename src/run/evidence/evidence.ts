import type { Condition } from "../../ablation/catalog.js";
import type { ManipulationCheck } from "../../ablation/check.js";
import { range } from "../../base/collections.js";
import type { Dimension, Level, Standing } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import type { Disguise, Grade } from "../../execution/candidate.js";
import type { TwinBehaviour } from "../../execution/instruments/differential/twin-behaviour.js";
import type { Verdict } from "../../execution/verdict.js";
import type { Reply } from "../../models/model.js";
import type { ExecuteRunSpec, JudgeRunSpec, Plan, RefineRunSpec } from "../../plan/schema.js";
import type { Registration } from "../../registration/record.js";
import type { ShownCode } from "./rows.js";

/** The coordinates of one call or result. `intact` has only draw 0, and the raw arm has only `intact` and repeat 0. */
export interface Cell {
  /** A refiner's name, or `RAW_ARM`. */
  arm: string;
  tier: string;
  item: string;
  level: Level;
  condition: Condition;
  draw: number;
  repeat: number;
}

export function cellId({ arm, tier, item, level, condition, draw, repeat }: Cell): string {
  return [arm, tier, item, level, condition, draw, repeat].join("/");
}

/** The cells that a run asks a model about, in order, each with its code and that model's name. */
export function askedCells(
  spec: RefineRunSpec | JudgeRunSpec,
  inputs: readonly ShownCode[],
): { cell: Cell; code: string; callees?: string; model: string }[] {
  const shown = inputs.flatMap(({ text, callees, ...cell }) => (text === null ? [] : [{ cell, code: text, callees }]));
  if (spec.kind === "judge") return shown.map((input) => ({ ...input, model: spec.judge }));
  return spec.refiners.flatMap((arm) =>
    shown.flatMap(({ cell, ...texts }) =>
      range(spec.repeats).map((repeat) => ({ cell: { ...cell, arm, repeat }, ...texts, model: arm })),
    ),
  );
}

export interface Call extends Cell {
  /** The code in the prompt: the decompiler's text under the cell's condition, or the function shown to a judge. */
  input: string;
  promptDigest: string;
  reply: Reply;
}

/** A rating from 1 to 5 on each dimension of readability. */
export type JudgeScores = Record<Dimension, number>;

interface RunBase {
  /** The folder's name, such as `0001-floor`. */
  id: string;
  /** The run's name in the plan. */
  name: string;
  /** The digest of its inputs and results. */
  digest: string;
  /** The record that was in force when the run finished. */
  registration: Registration;
  /** The standing of the run's design, prompt, models and tiers. The analysis settings have their own. */
  standing: Standing;
  spendUsd: number;
}

export interface RefineRun extends RunBase {
  kind: "refine";
  spec: RefineRunSpec;
  /** In the run's order, each with its items as they were sealed then, sorted by id. */
  tiers: { name: string; levels: Level[]; items: Item[]; manipulation: ManipulationCheck[] }[];
  /** Every planned call, in the plan's order. */
  calls: Call[];
}

export interface JudgeRun extends RunBase {
  kind: "judge";
  spec: JudgeRunSpec;
  /** One per raw text and per call of the judged run. `scores` is null unless the outcome is `rated`. */
  ratings: (Cell & { outcome: "rated" | "nothing-to-rate" | "invalid-reply"; scores: JudgeScores | null })[];
}

export interface Execution extends Cell, Verdict {
  /** Each instrument's grade, by its name in the plan. */
  grades: Record<string, Grade>;
  /** For a candidate that passed: the disguises under which it no longer does. */
  lost: Disguise[];
  /** For a reply to a twin: which of the two it behaves like. */
  twin?: TwinBehaviour;
}

export interface ExecuteRun extends RunBase {
  kind: "execute";
  spec: ExecuteRunSpec;
  sandboxed: boolean;
  /** One per raw text, and per call of the executed run under the spec's conditions. */
  executions: Execution[];
}

/** A person's scores from a blind sheet. A function that the sheet showed twice has a second rating. */
export interface RatingsRun extends RunBase {
  kind: "ratings";
  /** The name of the judge run whose functions were rated. */
  of: string;
  rater: string;
  ratings: (Cell & { pair: number; retest: boolean; scores: JudgeScores })[];
}

export type FinishedRun = RefineRun | JudgeRun | ExecuteRun | RatingsRun;

/** All that analysis may look at. */
export interface Evidence {
  /** Oldest first. */
  history: Registration[];
  /** The commit of each record, by its digest. `analyze` asks git and logs the answer, since a rebase changes it. */
  commits?: Record<string, string>;
  /** The plan in force: that of the last record. */
  plan: Plan;
  /** The items of each tier as it is sealed now. */
  corpus: Map<string, Item[]>;
  /** In the order of their numbers. No two have the same name. */
  runs: FinishedRun[];
}
