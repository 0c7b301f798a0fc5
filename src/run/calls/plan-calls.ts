import { range } from "../../base/collections.js";
import { sha256 } from "../../base/digest.js";
import { renderPrompt } from "../../plan/prompt.js";
import type { JudgeRunSpec, RefineRunSpec } from "../../plan/schema.js";
import { type Cell, cellId } from "../evidence/evidence.js";
import { SCORES_JSON_SCHEMA } from "../evidence/judge-scores.js";
import type { ShownCode } from "../evidence/rows.js";
import type { PlannedCall } from "./planned-call.js";

/** The cells that a run asks a model about, in order, each with its code and that model's name. */
export function askedCells(
  spec: RefineRunSpec | JudgeRunSpec,
  inputs: readonly ShownCode[],
): { cell: Cell; code: string; model: string }[] {
  const shown = inputs.flatMap(({ text, ...cell }) => (text === null ? [] : [{ cell, code: text }]));
  if (spec.kind === "judge") return shown.map((input) => ({ ...input, model: spec.judge }));
  return spec.refiners.flatMap((arm) =>
    shown.flatMap(({ cell, code }) =>
      range(spec.repeats).map((repeat) => ({ cell: { ...cell, arm, repeat }, code, model: arm })),
    ),
  );
}

/** A run's calls. The sampling seed differs by run, so that a re-execution is no replay, but not by arm. */
export function planCalls(
  run: { name: string; spec: RefineRunSpec | JudgeRunSpec; seed: number; prompt: string },
  inputs: readonly ShownCode[],
): PlannedCall[] {
  const schema = run.spec.kind === "judge" ? { schema: SCORES_JSON_SCHEMA } : {};
  return askedCells(run.spec, inputs).map(({ cell, code, model }) => {
    const seed = Number.parseInt(sha256(`${run.seed} ${run.name} ${cellId({ ...cell, arm: "" })}`).slice(0, 7), 16);
    return { id: cellId(cell), model, request: { prompt: renderPrompt(run.prompt, code), code, seed, ...schema } };
  });
}
