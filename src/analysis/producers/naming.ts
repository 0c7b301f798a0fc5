import { mean, sum } from "simple-statistics";
import { type Metric, RAW_ARM } from "../../base/vocabulary.js";
import { percentileInterval } from "../../stats/bootstrap.js";
import type { PermutationNull } from "../chance/permutation-null.js";
import { meanOf } from "../estimates.js";
import { blanksOf, chanceP } from "../floor/contrast.js";
import { gainValues, intervalValues, meanValue, type Qualified, type Row, type Rows } from "../row.js";
import { atLevels, itemMeans } from "../scores/grid.js";
import type { Reading, ScoredTier } from "../scores/scored-tier.js";
import { armsOf, fromChoice, fromPrimary, fromRuns, fromScores, fromSetting, type Study, together } from "../study.js";

const chanceLine = ({ means }: PermutationNull): number | null => meanOf([...means]);

const gap = (a: number | null, b: number | null): number | null => (a === null || b === null ? null : a - b);

function permuted(study: Study, value: number | null | undefined): Qualified {
  return { value: value ?? null, source: fromSetting(study, "seed", "permutations") };
}

/** Each item's mean similarity of its names to their accepted synonyms, for the items that have any. */
function ceilings({ items, similarity }: ScoredTier, metric: Metric): number[] {
  return items.flatMap(({ variables }) => {
    const scores = variables.flatMap(({ name, synonym }) => (synonym ? [similarity[metric](synonym, name)] : []));
    return scores.length > 0 ? [mean(scores)] : [];
  });
}

function coverage(tier: ScoredTier, { arm, condition, pairing }: Reading): number | null {
  const variables = new Map(tier.items.map(({ id, variables }) => [id, variables.length]));
  const answers = tier.answers(arm, condition);
  const named = sum(answers.map(({ pairings }) => pairings[pairing].pairs.filter(({ own }) => own).length));
  return named / sum(answers.map(({ item }) => variables.get(item) ?? 0));
}

function namingValues(study: Study, tier: ScoredTier, reading: Reading): Row<"naming">["values"] {
  const scores = itemMeans(tier.scores(reading));
  const score = meanOf(scores);
  const gains = reading.arm === RAW_ARM ? undefined : itemMeans(tier.gains(reading));
  const chance = tier.chance(reading);
  const line = chanceLine(chance);
  const brief = { score, gain: gains && meanOf(gains), null: permuted(study, line) };
  const p = permuted(study, chanceP(tier, reading));
  if (reading.metric !== study.metric) return { ...brief, p };
  const band = line === null ? undefined : percentileInterval(chance.means);
  const ceiling = reading.condition === "intact" ? meanOf(ceilings(tier, reading.metric)) : null;
  return {
    ...brief,
    ...intervalValues(study, scores),
    ...(gains && gainValues(study, gains)),
    "gain-complete": blanksOf(tier, reading).blank > 0 ? meanValue(itemMeans(tier.gains(reading, true))) : undefined,
    coverage: coverage(tier, reading),
    "null-low": permuted(study, band?.low),
    "null-high": permuted(study, band?.high),
    margin: permuted(study, gap(score, line)),
    p,
    band: ceiling === null ? undefined : permuted(study, gap(ceiling, line)),
  };
}

export function* scoredTiers(study: Study): Rows<"scoring"> {
  for (const run of study.refineRuns) {
    for (const tier of run.tiers) {
      const raw = tier.answers(RAW_ARM, "intact");
      yield {
        place: { run: run.name, tier: tier.name },
        source: { ...fromPrimary(study, run, tier.pairing), embedder: false },
        n: raw.length,
        values: {
          pairing: tier.pairing,
          unscorable: raw.filter(({ pairings }) => pairings[tier.pairing].pairs.length === 0).length,
        },
      };
    }
  }
}

export function* namingScores(study: Study): Rows<"naming"> {
  const { pairings, metrics } = study.plan.analysis;
  for (const run of study.refineRuns) {
    for (const { arm, condition } of armsOf(run.spec)) {
      for (const tier of run.tiers) {
        for (const reading of pairings.flatMap((pairing) =>
          metrics.map((metric) => ({ arm, condition, pairing, metric })),
        )) {
          yield {
            place: { run: run.name, tier: tier.name, ...reading },
            source: fromScores(study, run, reading.pairing, reading.metric),
            n: tier.scores(reading).size,
            values: namingValues(study, tier, reading),
          };
        }
      }
    }
  }
}

export function* referenceScale(study: Study): Rows<"scale"> {
  for (const run of study.refineRuns) {
    for (const tier of run.tiers) {
      const variables = tier.items.flatMap((item) => item.variables);
      for (const metric of study.plan.analysis.metrics) {
        const chosen = fromChoice(study, ({ analysis }) => analysis.metrics.includes(metric));
        yield {
          place: { run: run.name, tier: tier.name, metric },
          source: { ...together(fromRuns(run), chosen), embedder: metric === "cosine" },
          n: tier.items.length,
          values: {
            truth: permuted(study, chanceLine(tier.truthChance(metric))),
            ceiling: meanValue(ceilings(tier, metric)),
            "ceiling-coverage": variables.filter(({ synonym }) => synonym).length / variables.length,
          },
        };
      }
    }
  }
}

export function* namingByLevel(study: Study): Rows<"level"> {
  for (const run of study.refineRuns) {
    for (const { arm, condition } of armsOf(run.spec).filter((it) => it.condition === "intact")) {
      for (const tier of run.tiers) {
        const reading = { arm, condition, pairing: tier.pairing, metric: study.metric };
        const gains = arm === RAW_ARM ? undefined : tier.gains(reading);
        for (const level of tier.levels) {
          const scores = itemMeans(atLevels(tier.scores(reading), [level]));
          yield {
            place: { run: run.name, arm, tier: tier.name, level },
            source: fromPrimary(study, run, tier.pairing),
            n: scores.length,
            values: {
              score: meanOf(scores),
              ...intervalValues(study, scores),
              null: permuted(study, chanceLine(tier.chance(reading, level))),
              gain: gains && meanOf(itemMeans(atLevels(gains, [level]))),
            },
          };
        }
      }
    }
  }
}
