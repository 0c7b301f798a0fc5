import type { Condition } from "../ablation/catalog.js";
import { present } from "../base/collections.js";
import type { Progress } from "../base/progress.js";
import { type Metric, type Pairing, RAW_ARM, type Standing } from "../base/vocabulary.js";
import type { Plan, RefineRunSpec } from "../plan/schema.js";
import { standingOf, weakest } from "../registration/standing.js";
import type { Evidence, ExecuteRun, FinishedRun, JudgeRun, RefineRun } from "../run/evidence/evidence.js";
import { type ScoredTier, scoreRuns } from "./scores/scored-tier.js";

/** What a number rests on. */
export interface Source {
  standing: Standing;
  runs: readonly FinishedRun[];
  embedder: boolean;
}

export interface ScoredRun extends Omit<RefineRun, "tiers"> {
  tiers: (ScoredTier & RefineRun["tiers"][number])[];
}

/** The evidence with its replies scored: what every producer reads. */
export interface Study extends Evidence {
  refineRuns: ScoredRun[];
  /** The primary metric. */
  metric: Metric;
}

export async function scoreStudy(evidence: Evidence, progress: Progress): Promise<Study> {
  const runs = runsOfKind(evidence, "refine");
  const scored = await scoreRuns(evidence.plan, runs, progress);
  const refineRuns = runs.map((run, index) => ({
    ...run,
    tiers: run.tiers.map((tier, place) => ({ ...tier, ...present(scored[index]?.[place]) })),
  }));
  return { ...evidence, refineRuns, metric: present(evidence.plan.analysis.metrics[0]) };
}

export function runsOfKind<K extends FinishedRun["kind"]>(
  { runs }: Evidence,
  kind: K,
): Extract<FinishedRun, { kind: K }>[] {
  return runs.filter((run): run is Extract<FinishedRun, { kind: K }> => run.kind === kind);
}

export function refineRunNamed({ refineRuns }: Study, name: string): ScoredRun | undefined {
  return refineRuns.find((run) => run.name === name);
}

/** The plan's first judge or execute run of a refine run, once it is finished. Putting it first is a choice too. */
export function followerOf<K extends "judge" | "execute">(study: Study, kind: K, of: string) {
  const firstIn = (plan: Plan) => Object.entries(plan.runs).find(([, run]) => run.kind === kind && run.of === of)?.[0];
  const found = runsOfKind(study, kind).find((run: FinishedRun) => run.name === firstIn(study.plan));
  return found && { ...found, standing: together(fromRuns(found), fromChoice(study, firstIn)).standing };
}

/** Every refiner of every finished refine run, on each of that run's tiers. */
export function* refinedTiers({ refineRuns }: Study) {
  for (const run of refineRuns) {
    for (const refiner of run.spec.refiners) {
      for (const tier of run.tiers) {
        yield { run, refiner, tier, place: { run: run.name, refiner, tier: tier.name } };
      }
    }
  }
}

/** Each finished judge or execute run, with the refine run that it is about. */
export function followers<K extends "judge" | "execute">(study: Study, kind: K) {
  return runsOfKind(study, kind).map((run) => {
    const { spec }: JudgeRun | ExecuteRun = run;
    const refined = present(refineRunNamed(study, spec.of), `the run ${spec.of}`);
    return { run, refined, source: fromRuns(run, refined) };
  });
}

/** Raw Ghidra, then each refiner under each condition. */
export function armsOf({ refiners, conditions }: RefineRunSpec): { arm: string; condition: Condition }[] {
  const refined = refiners.flatMap((arm) => conditions.map((condition) => ({ arm, condition })));
  return [{ arm: RAW_ARM, condition: "intact" }, ...refined];
}

export function fromRuns(...runs: readonly FinishedRun[]): Source {
  return { standing: weakest(...runs.map(({ standing }) => standing)), runs, embedder: false };
}

/** A number that rests on one of the plan's choices dates from when that choice was last changed. */
export function fromChoice({ history }: Evidence, choice: (plan: Plan) => unknown): Source {
  return { standing: standingOf(history, ({ plan }) => choice(plan)), runs: [], embedder: false };
}

export function fromSetting(study: Study, ...settings: readonly (keyof Plan["analysis"] | "seed")[]): Source {
  return fromChoice(study, (plan) => settings.map((name) => (name === "seed" ? plan.seed : plan.analysis[name])));
}

export function together(...sources: readonly Source[]): Source {
  return {
    standing: weakest(...sources.map(({ standing }) => standing)),
    runs: sources.flatMap(({ runs }) => runs),
    embedder: sources.some(({ embedder }) => embedder),
  };
}

/** The source of a naming score under a given pairing and metric. */
export function fromScores(study: Study, run: FinishedRun, pairing: Pairing, metric: Metric): Source {
  const choices = fromChoice(
    study,
    ({ analysis }) =>
      analysis.pairings.includes(pairing) && analysis.metrics.includes(metric) && [analysis.failures, analysis.unnamed],
  );
  return { ...together(fromRuns(run), choices), embedder: metric === "cosine" };
}

/** The source of a number that takes the primary pairing and metric, and so rests on their being primary. */
export function fromPrimary(study: Study, run: FinishedRun, pairing: Pairing): Source {
  const primary = fromChoice(study, ({ analysis }) => [analysis.pairings[0], analysis.metrics[0]]);
  return together(fromScores(study, run, pairing, study.metric), primary);
}
