import type { Standing } from "../base/vocabulary.js";
import type { Plan } from "../plan/schema.js";
import { standingOf, weakest } from "../registration/standing.js";
import type { Evidence, FinishedRun } from "../run/evidence/evidence.js";
import type { Measure, Method } from "../scoring/measure.js";
import { needsEmbedder } from "../scoring/similarity.js";

/** What a number rests on. NUMBERS.md states it beside the number. */
export interface NumberSource {
  standing: Standing;
  runs: readonly FinishedRun[];
  embedder: boolean;
}

export function fromRuns(...runs: readonly FinishedRun[]): NumberSource {
  return { standing: weakest(...runs.map(({ standing }) => standing)), runs, embedder: false };
}

/** For a number that depends on a choice in the plan. If that choice changed after results, its standing is weaker. */
export function fromChoice({ history }: Evidence, choice: (plan: Plan) => unknown): NumberSource {
  return { standing: standingOf(history, ({ plan }) => choice(plan)), runs: [], embedder: false };
}

export function fromSetting(study: Evidence, ...settings: readonly (keyof Plan["analysis"] | "seed")[]): NumberSource {
  return fromChoice(study, (plan) => settings.map((name) => (name === "seed" ? plan.seed : plan.analysis[name])));
}

export function together(...sources: readonly NumberSource[]): NumberSource {
  return {
    standing: weakest(...sources.map(({ standing }) => standing)),
    runs: sources.flatMap(({ runs }) => runs),
    embedder: sources.some(({ embedder }) => embedder),
  };
}

/** For a naming score whose key names its pairing and metric. */
export function fromNaming(study: Evidence, run: FinishedRun, { pairing, metric }: Method): NumberSource {
  const choices = fromChoice(
    study,
    ({ analysis: { pairings, metrics, failures, unnamed } }) =>
      pairings.some((it) => it === pairing) &&
      metrics.some((it) => it === metric) && [failures, pairing === "match" ? metrics[0] : unnamed], // The primary metric chooses the pairs of `match`.
  );
  return {
    ...together(fromRuns(run), choices),
    embedder: needsEmbedder(metric) || (pairing === "match" && needsEmbedder(study.plan.analysis.metrics[0])),
  };
}

/** For a naming score whose key names neither. It also rests on which pairing and metric the plan puts first. */
export function fromPrimary(study: Evidence, run: FinishedRun, method: Method): NumberSource {
  const primary = fromChoice(study, ({ analysis }) => [analysis.pairings[0], analysis.metrics[0]]);
  return together(fromNaming(study, run, method), primary);
}

/** For a score of any measure, by the method that the measure chose. `run` is the refine run. */
export function fromMeasure(study: Evidence, run: FinishedRun, measure: Measure, method: Method): NumberSource {
  if (measure.againstNames) {
    // These measures came with the pairing `match`, so a plan without it did not register them.
    const chosen = fromChoice(
      study,
      ({ analysis }) => analysis.pairings.includes("match") && [analysis.failures, analysis.baseline],
    );
    return together(fromRuns(run), chosen);
  }
  if (method.pairing) return together(fromPrimary(study, run, method), fromSetting(study, "baseline"));
  return measure.scoresFailedCalls ? fromRuns(run) : together(fromRuns(run), fromSetting(study, "failures"));
}
