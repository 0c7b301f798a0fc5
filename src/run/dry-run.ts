import { groupBy, present } from "../base/collections.js";
import { levelsOf, modelsOf, refineRunOf } from "../plan/design.js";
import type { JudgeRunSpec, RefineRunSpec } from "../plan/schema.js";
import { promptIn, type WorkingCopy } from "../registration/working-copy.js";
import { planCalls, totalWorstCaseUsd } from "./calls/planned-call.js";
import { ablateTier } from "./calls/refine-inputs.js";
import { askedCells } from "./evidence/evidence.js";
import { INPUTS, type ShownCode } from "./evidence/rows.js";
import { listRuns } from "./evidence/run-folder.js";
import { readLedger } from "./ledger/state.js";
import { declaredRun } from "./open-study.js";
import { readCopyToRegister } from "./pilot/without-piloted.js";
import { keptRuns } from "./vault/kept-runs.js";
import { linesPaidFor } from "./vault/paid-calls.js";
import { committedUsd } from "./vault/spending.js";
import { findVault } from "./vault/vault.js";

export interface Forecast {
  /** Calls still to be made. */
  calls: number;
  worstCaseUsd: number;
  budgetUsd: number;
  /** Spent or possibly billed so far. */
  committedUsd: number;
  runs: { run: string; model: string; calls: number; worstCaseUsd: number }[];
  /** Tiers whose items do not exist yet, and whose calls are not counted. */
  unsealed: string[];
}

/** What the working copy's plan would still call, and the most that could cost. Calls and writes nothing. */
export function dryRun(root: string, only?: string): Forecast {
  const copy = readCopyToRegister(root);
  const { plan } = copy;
  const vault = findVault(root);
  const runs = (only === undefined ? Object.keys(plan.runs) : [only]).flatMap((name) => {
    const spec = declaredRun(plan, name);
    const begun = listRuns(root).find(({ start }) => start.name === name);
    if (spec.kind === "execute" || begun?.end) return [];
    const prompt = promptIn(copy, spec.prompt);
    const answered = begun && readLedger(begun.path).replies;
    const inputs = begun ? INPUTS.read(begun.path) : expectedInputs(copy, spec, prompt);
    const calls = planCalls({ name, spec, seed: plan.seed, prompt }, inputs).filter(({ id }) => !answered?.has(id));
    const versions = keptRuns(vault).filter(({ start }) => start.name === name);
    const paid = linesPaidFor(vault, versions, { ...copy, files: copy.digests }, calls);
    const kept = new Set(paid.flatMap((line) => (line.event === "reply" ? line.call : [])));
    const owed = calls.filter(({ id }) => !kept.has(id));
    return [...groupBy(owed, ({ model }) => model)].map(([model, calls]) => ({
      run: name,
      model,
      calls: calls.length,
      worstCaseUsd: totalWorstCaseUsd(calls, modelsOf(plan, spec)),
    }));
  });
  return {
    calls: runs.reduce((sum, { calls }) => sum + calls, 0),
    worstCaseUsd: runs.reduce((sum, { worstCaseUsd }) => sum + worstCaseUsd, 0),
    budgetUsd: plan.budget_usd,
    committedUsd: committedUsd(root, vault),
    runs,
    unsealed: Object.keys(plan.tiers).filter((tier) => !copy.tiers.has(tier)),
  };
}

/** The inputs of a run that has not begun. A judge's are replies yet to come: each counts as `max_tokens` characters. */
function expectedInputs({ plan, tiers }: WorkingCopy, spec: RefineRunSpec | JudgeRunSpec, prompt: string): ShownCode[] {
  const refine = refineRunOf(plan, spec);
  const ablated = (design: RefineRunSpec): ShownCode[] =>
    refine.tiers.flatMap(
      (tier) => ablateTier(plan.seed, design, levelsOf(plan, refine, tier), tiers.get(tier) ?? [], prompt).inputs,
    );
  if (spec.kind === "refine") return ablated(refine);
  const replies = askedCells(refine, ablated(refine)).map(({ cell, code, model }) => {
    const refiner = present(plan.refiners[model]);
    return { ...cell, text: "max_tokens" in refiner ? "x".repeat(refiner.max_tokens) : code };
  });
  return [...ablated({ ...refine, conditions: ["intact"] }), ...replies];
}
