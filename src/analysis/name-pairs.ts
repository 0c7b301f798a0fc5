import { silent } from "../base/progress.js";
import type { Metric, Pairing } from "../base/vocabulary.js";
import type { Cell, Evidence } from "../run/evidence/evidence.js";
import type { CallOutcome } from "../scoring/pairing/paired-names.js";
import { armsOf, type Study, scoreStudy } from "./study.js";

/** One scored name. The mean of a metric over a call's rows is that call's score; a metric that the plan omits is null. */
export interface NamePair extends Cell, Record<Metric, number | null> {
  run: string;
  outcome: CallOutcome;
  pairing: Pairing;
  kind: "parameter" | "local";
  truth: string;
  name: string;
  /** False where the arm gave no name, and Ghidra's is scored in its place. */
  own: boolean;
}

export function* pairsOf({ plan, refineRuns }: Study): Generator<NamePair> {
  const { pairings, metrics } = plan.analysis;
  for (const run of refineRuns) {
    for (const { answers, similarity } of run.tiers) {
      for (const answer of armsOf(run.spec).flatMap(({ arm, condition }) => answers(arm, condition))) {
        const { arm, tier, item, level, condition, draw, repeat, outcome } = answer;
        for (const pairing of pairings) {
          for (const { slot, truth, name, own } of answer.pairings[pairing].pairs) {
            const score = (metric: Metric): number | null =>
              metrics.includes(metric) ? Math.round(similarity[metric](name, truth) * 1e6) / 1e6 : null;
            yield {
              run: run.name,
              arm,
              tier,
              item,
              level,
              condition,
              draw,
              repeat,
              outcome,
              pairing,
              kind: slot % 2 === 0 ? "parameter" : "local",
              truth,
              name,
              own,
              cosine: score("cosine"),
              exact: score("exact"),
              subtoken: score("subtoken"),
            };
          }
        }
      }
    }
  }
}

/** Every scored name pair of a study, or those of one item, whose replies are then the only ones read. */
export async function namePairs(evidence: Evidence, only?: { tier: string; item: string }): Promise<NamePair[]> {
  const runs = evidence.runs.map((run) => {
    if (!only || run.kind !== "refine") return run;
    const tiers = run.tiers
      .filter(({ name }) => name === only.tier)
      .map((tier) => ({ ...tier, items: tier.items.filter(({ id }) => id === only.item) }));
    return { ...run, tiers, calls: run.calls.filter(({ item }) => item === only.item) };
  });
  return [...pairsOf(await scoreStudy({ ...evidence, runs }, silent))];
}
