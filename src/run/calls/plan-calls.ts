import { sha256 } from "../../base/digest.js";
import { renderPrompt } from "../../plan/prompt.js";
import type { JudgeRunSpec, RefineRunSpec } from "../../plan/schema.js";
import { askedCells, cellId } from "../evidence/evidence.js";
import { SCORES_JSON_SCHEMA } from "../evidence/judge-scores.js";
import type { ShownCode } from "../evidence/rows.js";
import type { PlannedCall } from "./planned-call.js";

/** A run's calls. All arms get the same sampling seed for a cell. Each run gets its own, so a re-execution samples anew. */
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
