import { sum } from "simple-statistics";
import { unique } from "../../base/collections.js";
import { LIST_SEPARATOR } from "../../numbers/keys.js";
import { fromRuns } from "../number-source.js";
import { producerOf, tally } from "../row.js";
import { CALL_OUTCOMES, outcomeOf } from "../scores/failed-calls.js";
import { callsOf } from "../scores/scored-tier.js";
import { refinedTiers } from "../study.js";

export const manipulationChecks = producerOf("manipulation", function* ({ refineRuns }) {
  for (const run of refineRuns) {
    for (const tier of run.tiers) {
      for (const { condition, status, survival, chance, band, unchanged, detail, inputs } of tier.manipulation) {
        yield {
          place: { run: run.name, tier: tier.name, condition },
          source: fromRuns(run),
          n: inputs,
          values: { status, survival, chance, low: band?.[0], high: band?.[1], unchanged, detail },
        };
      }
    }
  }
});

export const callOutcomes = producerOf("outcome", function* (study) {
  for (const { run, refiner, tier, place } of refinedTiers(study)) {
    for (const condition of run.spec.conditions) {
      const calls = callsOf(tier, { arm: refiner, condition });
      const values = tally(calls, CALL_OUTCOMES, ({ answer }, kind) => outcomeOf(answer) === kind);
      yield { place: { ...place, condition }, source: fromRuns(run), n: calls.length, values };
    }
  }
});

export const tokenUsage = producerOf("usage", function* ({ refineRuns }) {
  for (const run of refineRuns) {
    for (const refiner of run.spec.refiners) {
      const calls = run.calls.filter(({ arm }) => arm === refiner);
      const usages = calls.flatMap(({ reply }) => reply.usage ?? []);
      const total = (kind: "input" | "output" | "thinking"): number | null =>
        usages.length > 0 ? sum(usages.map((usage) => usage[kind])) : null;
      yield {
        place: { run: run.name, refiner },
        source: fromRuns(run),
        n: calls.length,
        values: {
          input: total("input"),
          output: total("output"),
          thinking: total("thinking"),
          uncounted: calls.length - usages.length,
          served: unique(calls.flatMap(({ reply }) => reply.model || [])).join(LIST_SEPARATOR),
        },
      };
    }
  }
});
