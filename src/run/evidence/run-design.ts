import type { Standing } from "../../base/vocabulary.js";
import { identityOf, levelsOf, modelsOf } from "../../plan/design.js";
import type { Registration, RegistrationRecord } from "../../registration/record.js";
import { standingOf, weakest } from "../../registration/standing.js";
import { manifestPath, promptPath } from "../../study/paths.js";

export interface RunDesign {
  settings: unknown;
  prompt: string | undefined;
  models: Record<string, unknown>;
  tiers: unknown;
}

/** All that a record fixes about one run, or undefined if it has no such run. */
export function runDesign(
  { plan, files }: Pick<RegistrationRecord, "plan" | "files">,
  name: string,
): RunDesign | undefined {
  const spec = plan.runs[name];
  if (!spec) return undefined;
  const instruments = spec.kind === "execute" ? spec.instruments.map((instrument) => plan.instruments[instrument]) : [];
  return {
    settings: { spec, seed: plan.seed, instruments },
    prompt: spec.kind === "execute" ? undefined : files[promptPath(spec.prompt)],
    models: Object.fromEntries(
      Object.entries(modelsOf(plan, spec)).map(([model, given]) => [model, identityOf(given)]),
    ),
    tiers:
      spec.kind === "refine" ? spec.tiers.map((tier) => [files[manifestPath(tier)], levelsOf(plan, spec, tier)]) : [],
  };
}

/** The weaker of a run's standing and that of the run it judges or executes, as of the record `digest` or the latest. */
export function standingOfRun(history: readonly Registration[], name: string, digest?: string): Standing {
  const known = history.slice(0, history.findIndex((record) => record.digest === digest) + 1 || undefined);
  const spec = known.at(-1)?.plan.runs[name];
  const runs = spec && spec.kind !== "refine" ? [name, spec.of] : [name];
  return weakest(...runs.map((run) => standingOf(known, (record) => runDesign(record, run))));
}
