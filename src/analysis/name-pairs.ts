import { present } from "../base/collections.js";
import { silent } from "../base/progress.js";
import type { Metric, Pairing } from "../base/vocabulary.js";
import type { NamedThing } from "../corpus/item.js";
import type { Cell, Evidence, RefineRun } from "../run/evidence/evidence.js";
import { type CallOutcome, outcomeOf } from "./scores/failed-calls.js";
import { scoreRefineRuns } from "./scores/score-runs.js";
import { callsOf, type ScoredTier } from "./scores/scored-tier.js";
import { armsOf, runsOfKind, type Study } from "./study.js";

/** One scored name. The mean of a metric over a call's rows is that call's score; a metric that the plan omits is null. */
export interface NamePair extends Cell, Record<Metric, number | null> {
  run: string;
  outcome: CallOutcome;
  pairing: Pairing;
  kind: NamedThing["kind"];
  truth: string;
  name: string;
  /** False where the arm gave no name, and the decompiler's is scored in its place. Under `match` it is then empty. */
  own: boolean;
}

interface ScoredNames extends Pick<Study, "plan" | "similarities"> {
  refineRuns: (Pick<RefineRun, "name" | "spec"> & { tiers: ScoredTier[] })[];
}

export function* pairsOf({ plan, refineRuns, similarities }: ScoredNames): Generator<NamePair> {
  for (const run of refineRuns) {
    const calls = run.tiers.flatMap((tier) => armsOf(run.spec).flatMap((arm) => callsOf(tier, arm)));
    for (const { cell, answer, names } of calls) {
      const { arm, tier, item, level, condition, draw, repeat } = cell;
      const outcome = outcomeOf(answer);
      for (const pairing of plan.analysis.pairings) {
        for (const { kind, truth, synonym, name, own } of present(names.paired[pairing]).pairs) {
          const by = (metric: Metric): number | null => {
            const similarity = similarities.get(metric);
            return similarity ? Math.round((name ? similarity(name, truth, synonym) : 0) * 1e6) / 1e6 : null;
          };
          // Spelled out: rows that are spread together take several times the memory, over 1 GB in a large study.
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
            kind,
            truth,
            name,
            own,
            cosine: by("cosine"),
            exact: by("exact"),
            subtoken: by("subtoken"),
            accepted: by("accepted"),
          };
        }
      }
    }
  }
}

/** Every scored name of a study, or those of one item, whose replies are then the only ones read. */
export async function namePairs(evidence: Evidence, only?: { tier: string; item: string }): Promise<NamePair[]> {
  const runs = runsOfKind(evidence, "refine").map((run) => {
    if (!only) return run;
    const tiers = run.tiers
      .filter(({ name }) => name === only.tier)
      .map((tier) => ({ ...tier, items: tier.items.filter(({ id }) => id === only.item) }));
    return { ...run, tiers, calls: run.calls.filter(({ tier, item }) => tier === only.tier && item === only.item) };
  });
  const { tiers, similarities } = await scoreRefineRuns(evidence.plan, runs, silent);
  const refineRuns = runs.map((run, index) => ({ ...run, tiers: present(tiers[index]) }));
  return [...pairsOf({ plan: evidence.plan, refineRuns, similarities })];
}
