import { mean, sum } from "simple-statistics";
import { match } from "ts-pattern";
import { present, unique } from "../../base/collections.js";
import { shortDigest } from "../../base/digest.js";
import type { Item } from "../../corpus/item.js";
import { DIFFICULTY_MEASURES, hasSource, type SourcedItem } from "../../corpus/item.js";
import { matchDifficulty } from "../../corpus/source/match.js";
import { DEFAULT_DIALECT, DIALECTS } from "../../decompilers/dialect.js";
import { describeModel } from "../../models/model-spec.js";
import { LIST_SEPARATOR } from "../../numbers/keys.js";
import { levelsOf, refineRuns } from "../../plan/design.js";
import type { Plan, RunSpec } from "../../plan/schema.js";
import { standingOf } from "../../registration/standing.js";
import { manifestPath } from "../../study/paths.js";
import { sdOf } from "../estimates.js";
import { storedChecks } from "../floor/sensitivity.js";
import { fromChoice, fromRuns, fromSetting, type NumberSource, together } from "../number-source.js";
import { producerOf, type Row } from "../row.js";
import { runsOfKind, type Study } from "../study.js";
import { yesOrNo } from "../wording.js";

const listed = (values: readonly string[]): string | undefined => values.join(LIST_SEPARATOR) || undefined;

/** Where a plan departs from the design behind the paper's printed values. */
function departures(plan: Plan): string[] {
  const { pairings, metrics } = plan.analysis;
  const hasFloor = refineRuns(plan).some(
    ([, run]) =>
      (["intact", "alpha", "scrambled"] as const).every((condition) => run.conditions.includes(condition)) &&
      ["T1", "T3"].every(
        (tier) => run.tiers.includes(tier) && ["O0", "O3"].every((level) => levelsOf(plan, run, tier).includes(level)),
      ),
  );
  return [
    pairings[0] !== "declaration" && "the primary pairing is not by declaration",
    metrics[0] !== "cosine" && "the primary metric is not the cosine",
    !hasFloor && "no run takes T1 and T3 at O0 and O3 through intact, alpha and scrambled",
  ].filter((departure) => departure !== false);
}

export const studySettings = producerOf("study", function* (study) {
  const { plan, history, runs } = study;
  const settings = unique([
    ...(Object.keys(plan.analysis) as (keyof Plan["analysis"])[]),
    "margin",
    "margin_share",
  ] as const).map((name) => {
    const value = plan.analysis[name];
    return [
      name.replace("_", "-"),
      { value: Array.isArray(value) ? listed(value) : (value ?? null), source: fromSetting(study, name) },
    ];
  });
  const { pilots = [], leftOut } = present(history.at(-1));
  const found = departures(plan);
  const design = fromChoice(study, departures);
  yield {
    place: {},
    source: fromRuns(),
    n: null,
    values: {
      ...Object.fromEntries(settings),
      seed: { value: plan.seed, source: fromSetting(study, "seed") },
      amendments: history.filter(({ kind }) => kind === "amendment").length,
      "paper-design": { value: yesOrNo(found.length === 0), source: design },
      "paper-design-basis": found.length > 0 ? { value: found.join("; "), source: design } : undefined,
      budget: { value: plan.budget_usd, source: fromChoice(study, ({ budget_usd }) => budget_usd) },
      spend: {
        value: sum([...runs.map(({ spendUsd }) => spendUsd), ...pilots.map(({ usd }) => usd)]),
        source: fromRuns(...runs),
      },
      piloted: leftOut && Object.values(leftOut).flat().length,
    },
  };
});

export const registrationRecords = producerOf("record", function* ({ history, commits }) {
  for (const [index, { kind, date, reason, digest, runs }] of history.entries()) {
    const standing = runs.length === 0 ? "pre-registered" : "registered extension";
    const values = { kind, date, reason, digest: shortDigest(digest), commit: commits?.[digest], after: listed(runs) };
    yield { place: { record: String(index + 1) }, source: { ...fromRuns(), standing }, n: null, values };
  }
});

const decompilersOf = (items: readonly Item[]): string[] =>
  unique(
    items.flatMap(({ levels }) =>
      Object.values(levels).map(({ dialect }) => DIALECTS[dialect ?? DEFAULT_DIALECT].label),
    ),
  );

export const plannedTiers = producerOf("tier", function* (study) {
  for (const [index, [tier, { novel, levels, items }]] of Object.entries(study.plan.tiers).entries()) {
    yield {
      place: { tier },
      source: fromChoice(study, ({ tiers }) => tiers[tier]),
      n: null,
      values: {
        order: index + 1,
        novel: yesOrNo(novel),
        items: study.corpus.get(tier)?.length ?? items ?? null,
        levels: listed(levels),
        decompilers: listed(decompilersOf(study.corpus.get(tier) ?? [])),
      },
    };
  }
});

export const plannedRefiners = producerOf("refiner", function* (study) {
  for (const [refiner, spec] of Object.entries(study.plan.refiners)) {
    const source = fromChoice(study, ({ refiners }) => refiners[refiner] && describeModel(refiners[refiner]));
    yield { place: { refiner }, source, n: null, values: describeModel(spec) };
  }
});

function describeRun(plan: Plan, spec: RunSpec): Row<"run">["values"] {
  return match(spec)
    .with({ kind: "refine" }, ({ refiners, tiers, conditions, draws, repeats, reexecutes }) => ({
      refiners: listed(refiners),
      tiers: listed(tiers),
      conditions: listed(conditions),
      draws,
      repeats,
      reexecutes,
    }))
    .with({ kind: "judge" }, ({ of, judge }) => {
      const { label, kind } = describeModel(present(plan.judges[judge]));
      return { of, judge: label, "judge-kind": kind };
    })
    .with({ kind: "execute" }, ({ of, conditions, instruments }) => ({
      of,
      conditions: listed(conditions),
      instruments: listed(instruments),
    }))
    .exhaustive();
}

export const plannedRuns = producerOf("run", function* (study) {
  for (const [name, spec] of Object.entries(study.plan.runs)) {
    const run = study.runs.find((finished) => finished.name === name);
    yield {
      place: { run: name },
      source: run ? fromRuns(run) : fromChoice(study, ({ runs }) => runs[name]),
      n: null,
      values: {
        kind: spec.kind,
        status: run ? "finished" : "pending",
        ...describeRun(study.plan, spec),
        sandboxed: run?.kind === "execute" ? yesOrNo(run.sandboxed) : undefined,
        spend: run?.spendUsd,
      },
    };
  }
  for (const run of runsOfKind(study, "ratings")) {
    const values = { kind: run.kind, status: "finished", of: run.of, judge: run.rater };
    yield { place: { run: run.name }, source: fromRuns(run), n: null, values };
  }
});

export const preflightResults = producerOf("preflight", function* (study) {
  for (const { name, status, detail, record } of storedChecks(study)) {
    const standing = record.runs.length === 0 ? "pre-registered" : "registered extension";
    yield { place: { check: name }, source: { ...fromRuns(), standing }, n: null, values: { status, detail } };
  }
});

function sealedTiers(study: Study): { tier: string; items: SourcedItem[]; source: NumberSource }[] {
  return Object.keys(study.plan.tiers).flatMap((tier) => {
    const items = study.corpus.get(tier)?.filter(hasSource) ?? [];
    const standing = standingOf(study.history, ({ files }) => files[manifestPath(tier)]);
    return items.length > 0 ? [{ tier, items, source: { ...fromRuns(), standing } }] : [];
  });
}

export const tierDifficulty = producerOf("difficulty", function* (study) {
  for (const { tier, items, source } of sealedTiers(study)) {
    for (const measure of DIFFICULTY_MEASURES) {
      const values = items.map(({ difficulty }) => difficulty[measure]);
      yield { place: { tier, measure }, source, n: items.length, values: { mean: mean(values), sd: sdOf(values) } };
    }
  }
});

export const difficultyMatching = producerOf("matching", function* (study) {
  const [reference, ...later] = sealedTiers(study);
  if (!reference) return;
  const difficultyOf = (items: SourcedItem[]) => items.map(({ difficulty }) => difficulty);
  for (const { tier, items, source } of later) {
    for (const match of matchDifficulty(difficultyOf(reference.items), difficultyOf(items))) {
      yield {
        place: { reference: reference.tier, tier, measure: match.measure },
        source: together(reference.source, source),
        n: items.length,
        values: { difference: match.tier.mean - match.reference.mean, overlap: match.overlap, p: match.p },
      };
    }
  }
});
