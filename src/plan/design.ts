import { present } from "../base/collections.js";
import type { Level } from "../base/vocabulary.js";
import { type ModelSpec, profileOf } from "../models/model-spec.js";
import type { Hypothesis, Plan, RefineRunSpec, RunSpec } from "./schema.js";

/** The levels at which a run takes a tier. */
export function levelsOf(plan: Plan, run: RefineRunSpec, tier: string): Level[] {
  return run.levels.filter((level) => plan.tiers[tier]?.levels.includes(level));
}

export function refineRuns(plan: Plan): [name: string, spec: RefineRunSpec][] {
  return Object.entries(plan.runs).filter((run): run is [string, RefineRunSpec] => run[1].kind === "refine");
}

/** The refine run whose functions a run is about: itself, or the one that it judges or executes. */
export function refineRunOf(plan: Plan, run: RunSpec): RefineRunSpec {
  return run.kind === "refine" ? run : refineRunOf(plan, present(plan.runs[run.of]));
}

/** The models that a run calls, by their names in the plan. */
export function modelsOf(plan: Plan, run: RunSpec): Record<string, ModelSpec> {
  if (run.kind === "execute") return {};
  if (run.kind === "judge") return { [run.judge]: present(plan.judges[run.judge]) };
  return Object.fromEntries(run.refiners.map((name) => [name, present(plan.refiners[name])]));
}

/** Every environment variable that holds a key for one of the plan's models. */
export function keyVariablesOf({ refiners, judges }: Plan): string[] {
  return [...Object.values(refiners), ...Object.values(judges)].flatMap((spec) => profileOf(spec).keyVariables);
}

/** Settings that say how a model is reached and billed. They do not change what it answers. */
const LOGISTICS = new Set(["concurrency", "timeout_s", "price", "batch", "api_key_env", "base_url"]);

/** The settings that decide a model's replies. */
export function identityOf(spec: ModelSpec): Record<string, unknown> {
  return Object.fromEntries(Object.entries(spec).filter(([key]) => !LOGISTICS.has(key)));
}

/** The same hypothesis about the arm that this one is `against`, if it is against any. */
export function otherSideOf({ against, ...own }: Hypothesis): Hypothesis | undefined {
  if (!against) return undefined;
  const { run = own.run, refiner = own.refiner, tier, level = own.level } = against;
  return { ...own, run, refiner, tiers: tier ? [tier] : own.tiers, level };
}
