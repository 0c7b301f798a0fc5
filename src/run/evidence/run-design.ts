import { isDeepStrictEqual } from "node:util";
import type { Standing } from "../../base/vocabulary.js";
import { identityOf, levelsOf, modelsOf } from "../../plan/design.js";
import type { Registration, RegistrationRecord } from "../../registration/record.js";
import { commandsOf } from "../../registration/scripts.js";
import { standingOf, weakest } from "../../registration/standing.js";
import { manifestPath, promptPath } from "../../study/paths.js";

/** The parts of a record, or of a working copy, that fix what a run is. */
export type RecordedDesign = Pick<RegistrationRecord, "plan" | "files" | "scripts" | "leftOut">;

export interface RunDesign {
  settings: unknown;
  prompt: string | undefined;
  models: Record<string, unknown>;
  tiers: unknown;
  /** The digests of the scripts of each of its commands, by name. Undefined under a record of 0.1.0. */
  scripts: Record<string, unknown> | undefined;
}

/** All that a record fixes about one run, or undefined if it has no such run. */
export function runDesign({ plan, files, scripts, leftOut }: RecordedDesign, name: string): RunDesign | undefined {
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
      spec.kind === "refine"
        ? spec.tiers.map((tier) => [files[manifestPath(tier)], levelsOf(plan, spec, tier), leftOut?.[tier]])
        : [],
    scripts:
      scripts &&
      Object.fromEntries(
        [...commandsOf(plan, spec).keys()].map((owner) => [owner.replace(/^\w+\./, ""), scripts[owner]]),
      ),
  };
}

/** Scripts that a record of 0.1.0 did not cover are not known to differ. */
export const sameScripts = (one: unknown, other: unknown): boolean => !one || !other || isDeepStrictEqual(one, other);

/** Whether the name `model` stands for the same model, or the same program, in both designs. */
export function sameModel(one: RunDesign | undefined, other: RunDesign | undefined, model: string): boolean {
  return (
    one?.models[model] !== undefined &&
    isDeepStrictEqual(one.models[model], other?.models[model]) &&
    sameScripts(one.scripts?.[model], other?.scripts?.[model])
  );
}

/** The weaker of a run's standing and that of the run it judges or executes, as of the record `digest` or the latest. */
export function standingOfRun(history: readonly Registration[], name: string, digest?: string): Standing {
  const known = history.slice(0, history.findIndex((record) => record.digest === digest) + 1 || undefined);
  const spec = known.at(-1)?.plan.runs[name];
  const runs = spec && spec.kind !== "refine" ? [name, spec.of] : [name];
  // The first record that covers scripts does not change them.
  const { scripts: firstScripts } = known.find(({ scripts }) => scripts) ?? {};
  const designOf = (record: Registration, run: string): RunDesign | undefined =>
    runDesign({ ...record, scripts: record.scripts ?? firstScripts }, run);
  return weakest(...runs.map((run) => standingOf(known, (record) => designOf(record, run))));
}
