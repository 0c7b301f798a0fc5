import { mean, sum } from "simple-statistics";
import { present } from "../../base/collections.js";
import { termsOf } from "../../scoring/score-call.js";
import type { Interval } from "../../stats/interval.js";
import { withoutNoise } from "../../stats/ranks.js";
import { gapInterval, intervalOf, showsGain } from "../estimates.js";
import { scoreDifferences } from "../floor/contrast.js";
import { sensitivityOf } from "../floor/sensitivity.js";
import { fromRuns, type NumberSource, together } from "../number-source.js";
import type { Cases } from "../scores/arm-scores.js";
import { restsOnFailedCalls } from "../scores/failed-calls.js";
import { itemMeans } from "../scores/grid.js";
import { marginsOf, namingBy } from "../scores/scored-tier.js";
import { runThatScores, type Study } from "../study.js";
import { pText, sentences, withInterval } from "../wording.js";
import { attainabilityProblem } from "./attainability.js";
import { type Decision, decide } from "./deciding-tests.js";
import { type InstrumentGate, instrumentGate } from "./instrument-gate.js";
import { armDataOf, armsIn, type HypothesisData, isAblation, samplesOf, scoresAtStake } from "./samples.js";

export type HypothesisVerdict = Decision["verdict"] | "untestable" | "pending";

export interface Ruling {
  verdict: HypothesisVerdict;
  basis: string;
  source: NumberSource;
  /** Absent when nothing was tested. */
  effect?: { estimate: number; interval: Interval | null; p: number; n: number };
}

/** The ruling that takes the place of the tests' decision, if that decision cannot be believed. */
function overruling(study: Study, data: HypothesisData, { verdict, claimsAbsence }: Decision): Ruling | undefined {
  const { hypothesis, method, tiers } = data;
  const ablation = isAblation(hypothesis.contrast);
  if (claimsAbsence && ablation && method.pairing && method.measure === "naming") {
    const { sensitive, source } = sensitivityOf(study, present(tiers[0]), namingBy(method.pairing, study.metric));
    const basis = "The instrument is insensitive here: it finds no drop for the dataflow control either.";
    if (sensitive === false) return { verdict: "untestable", basis, source };
  }
  if (verdict === "undecided") return undefined;
  const finding = claimsAbsence ? "The effect looks small" : "The test finds an effect";
  const undecided = (reason: string): Ruling => ({
    verdict: "undecided",
    basis: `${finding}, but ${reason}.`,
    source: fromRuns(),
  });
  const holdsAmong = (cases: Cases): boolean => {
    const samples = samplesOf(study, data, cases);
    if (samples.some(({ length }) => length < 2)) return false;
    const again = decide(hypothesis, samples);
    return claimsAbsence ? again.claimsAbsence : again.verdict === verdict;
  };
  // Failed calls can hide any effect. They can also fake an ablation's, as when its replies run out of tokens.
  if ((claimsAbsence || ablation) && restsOnFailedCalls(scoresAtStake(data), () => holdsAmong("complete"))) {
    return undecided("that rests on failed calls");
  }
  const { unnamed, baseline, alpha } = study.plan.analysis;
  if (!method.pairing) return undefined;
  if (unnamed === "as-written" && !holdsAmong("without-copies")) {
    return undecided("that rests on copied names being scored as written");
  }
  const margins = armDataOf(data).flatMap((side) =>
    side.tiers.flatMap((tier) =>
      armsIn(side.hypothesis).map((arm) => itemMeans(marginsOf(tier, { ...arm, ...method }))),
    ),
  );
  if (baseline === "chance" && hypothesis.contrast !== "gain" && !margins.some((some) => showsGain(some, alpha))) {
    const basis = "The refiner's names are not shown to beat their own chance line, so there is no gain to compare.";
    return { verdict: "untestable", basis, source: fromRuns() };
  }
  const { contrast } = hypothesis;
  if (baseline === "chance" && isAblation(contrast) && !claimsAbsence) {
    const changes = ({ tiers, hypothesis: { refiner: arm } }: HypothesisData): boolean =>
      tiers
        .flatMap((tier) => scoreDifferences(tier, { ...method, pairing: "match", arm, contrast }))
        .some((it) => withoutNoise(it) !== 0);
    if (!armDataOf(data).some(changes))
      return undecided("every item's names match its source equally well under both conditions");
  }
  return undefined;
}

/** The gate on each tier of the instrument whose grades the hypothesis is about, if it is about any. */
function gatesOf(
  study: Study,
  { hypothesis: { instrument, run, refiner, tiers, measure } }: HypothesisData,
): InstrumentGate[] {
  if (!instrument || !termsOf(measure).some((term) => term.measure.runKind === "execute")) return [];
  const executed = present(runThatScores(study, "execute", run));
  return tiers.map((tier) => instrumentGate(study, executed, refiner, tier, instrument));
}

/** The verdict on a hypothesis whose runs are finished and whose requirements are met. */
export function rule(study: Study, data: HypothesisData): Ruling {
  const { hypothesis } = data;
  const gates = armDataOf(data).flatMap((side) => gatesOf(study, side));
  const source = together(data.source, ...gates.map((gate) => gate.source));
  const untestable = (basis: string): Ruling => ({ verdict: "untestable", basis, source });
  const faults = gates.flatMap((gate) => gate.faults);
  if (faults.length > 0)
    return untestable(`The instrument ${hypothesis.instrument} fails its gate: ${faults.join("; ")}.`);

  const samples = samplesOf(study, data);
  const sizes = samples.map(({ length }) => length);
  const problem = attainabilityProblem(hypothesis, sizes);
  if (problem) return untestable(`Too few items could be scored: ${problem}`);

  const decision = decide(hypothesis, samples);
  const [first = [], ...rest] = samples;
  const last = rest.at(-1);
  const estimate = mean(first) - (last ? mean(last) : 0);
  const interval = last ? gapInterval(study.plan, first, last) : intervalOf(study.plan, first);
  const overruled = overruling(study, data, decision);
  const results = decision.ps.map(({ test, p }) => `${test} ${pText(p)}`).join(", ");
  return {
    verdict: (overruled ?? decision).verdict,
    basis: sentences(
      overruled?.basis ?? decision.reason,
      `The estimate is ${withInterval(estimate, interval)} on ${sizes.join(" and ")} items: ${results}.`,
    ),
    source: overruled ? together(source, overruled.source) : source,
    effect: { estimate, interval, p: Math.max(...decision.ps.map(({ p }) => p)), n: sum(sizes) },
  };
}
