import { mean, sum } from "simple-statistics";
import { present, unique } from "../../base/collections.js";
import type { Pairing } from "../../base/vocabulary.js";
import type { Interval } from "../../stats/interval.js";
import { gapInterval, intervalOf } from "../estimates.js";
import { type Blanks, blanksOf, copyingNote, mostlyBlank } from "../floor/contrast.js";
import { sensitivityOf, storedChecks } from "../floor/sensitivity.js";
import { cellsOf, rawArm } from "../scores/series.js";
import { fromChoice, fromPrimary, fromRuns, fromSetting, type Source, type Study, together } from "../study.js";
import { pText, sentences, withInterval } from "../wording.js";
import { attainabilityProblem } from "./attainability.js";
import { type Decision, decide } from "./deciding-tests.js";
import { instrumentGate } from "./instrument-gate.js";
import { conditionsOf, isAblation, type Subject, samplesOf } from "./samples.js";

export type HypothesisVerdict = Decision["verdict"] | "untestable" | "pending";

export interface Ruling {
  verdict: HypothesisVerdict;
  basis: string;
  source: Source;
  /** Absent when nothing was tested. */
  effect?: { estimate: number; interval: Interval | null; p: number; n: number };
}

/** The calls of each tier and condition that gave no name, or for the other measures no function. */
function failedCalls(study: Study, { hypothesis, tiers }: Subject, pairing: Pairing): Blanks[] {
  const { refiner: arm, measure } = hypothesis;
  return tiers.flatMap((tier) =>
    conditionsOf(hypothesis).map((condition) => {
      if (measure === "naming") return blanksOf(tier, { arm, condition, pairing, metric: study.metric });
      const answers = tier.answers(arm, condition);
      return { blank: answers.filter(({ outcome }) => outcome !== "scored").length, calls: answers.length };
    }),
  );
}

function sourceOf(study: Study, { hypothesis, run, judged, executed }: Subject, pairing: Pairing): Source {
  const { measure, subset } = hypothesis;
  return together(
    measure === "naming" ? fromPrimary(study, run, pairing) : fromRuns(run),
    judged ? together(fromRuns(judged), fromSetting(study, "failures")) : fromRuns(),
    executed ? fromRuns(executed) : fromRuns(),
    subset ? fromChoice(study, ({ subsets }) => subsets[subset]) : fromRuns(),
  );
}

/** Why a finding that the effect is absent cannot be believed, if it cannot. */
function doubtOfAbsence(study: Study, subject: Subject, pairing: Pairing): Omit<Ruling, "effect"> | undefined {
  const { hypothesis, tiers } = subject;
  const naming = hypothesis.measure === "naming";
  if (naming && isAblation(hypothesis.contrast)) {
    const { sensitive, source } = sensitivityOf(study, present(tiers[0]), pairing, study.metric);
    const basis = "The instrument is insensitive here: it finds no drop for the dataflow control either.";
    if (sensitive === false) return { verdict: "untestable", basis, source };
  }
  const holdsWithout = (): boolean => {
    const complete = samplesOf(study, subject, pairing, true);
    return complete.every(({ length }) => length > 1) && decide(hypothesis, complete).claimsAbsence;
  };
  if (!failedCalls(study, subject, pairing).some(mostlyBlank) && (!naming || holdsWithout())) return undefined;
  return { verdict: "undecided", basis: "The effect looks small, but that rests on failed calls.", source: fromRuns() };
}

/** An ablation under which calls merely fail, as when they run out of tokens, also lowers the gain. */
function doubtOfEffect(
  study: Study,
  subject: Subject,
  pairing: Pairing,
  { verdict }: Decision,
): Omit<Ruling, "effect"> | undefined {
  const { hypothesis } = subject;
  const failed = failedCalls(study, subject, pairing);
  if (verdict === "undecided" || !isAblation(hypothesis.contrast) || failed.every(({ blank }) => blank === 0))
    return undefined;
  const complete = samplesOf(study, subject, pairing, true);
  const holdsWithout = complete.every(({ length }) => length > 1) && decide(hypothesis, complete).verdict === verdict;
  if (holdsWithout && !failed.some(mostlyBlank)) return undefined;
  return {
    verdict: "undecided",
    basis: "The test finds an effect, but that rests on failed calls.",
    source: fromRuns(),
  };
}

/** The verdict on a hypothesis whose runs are finished and whose requirements are met. */
export function rule(study: Study, subject: Subject, pairing: Pairing): Ruling {
  const { hypothesis, tiers, executed } = subject;
  const { instrument, refiner } = hypothesis;
  const gates =
    executed && instrument ? tiers.map(({ name }) => instrumentGate(study, executed, refiner, name, instrument)) : [];
  const source = together(sourceOf(study, subject, pairing), ...gates.map((gate) => gate.source));
  const faults = gates.flatMap((gate) => gate.faults);
  if (faults.length > 0) {
    return {
      verdict: "untestable",
      basis: `The instrument ${instrument} fails its gate: ${faults.join("; ")}.`,
      source,
    };
  }

  const samples = samplesOf(study, subject, pairing);
  const sizes = samples.map(({ length }) => length);
  const problem = attainabilityProblem(hypothesis, sizes);
  if (problem) return { verdict: "untestable", basis: `Too few items could be scored: ${problem}`, source };

  const decision = decide(hypothesis, samples);
  const [first = [], ...rest] = samples;
  const last = rest.at(-1);
  const estimate = mean(first) - (last ? mean(last) : 0);
  const interval = last ? gapInterval(study.plan, first, last) : intervalOf(study.plan, first);
  const doubt = decision.claimsAbsence
    ? doubtOfAbsence(study, subject, pairing)
    : doubtOfEffect(study, subject, pairing, decision);
  const results = decision.ps.map(({ test, p }) => `${test} ${pText(p)}`).join(", ");
  return {
    verdict: (doubt ?? decision).verdict,
    basis: sentences(
      doubt?.basis ?? decision.reason,
      `The estimate is ${withInterval(estimate, interval)} on ${sizes.join(" and ")} items: ${results}.`,
    ),
    source: doubt ? together(source, doubt.source) : source,
    effect: { estimate, interval, p: Math.max(...decision.ps.map(({ p }) => p)), n: sum(sizes) },
  };
}

/** The raw and refined functions that the judge or the instrument gave no score, and that the test so never saw. */
function unscored({ hypothesis, tiers, judged, executed }: Subject): number {
  const { refiner: arm, instrument } = hypothesis;
  const arms = tiers.flatMap(({ name: tier }) => [
    ...(isAblation(hypothesis.contrast) ? [] : [rawArm(tier)]),
    ...conditionsOf(hypothesis).map((condition) => ({ arm, tier, condition })),
  ]);
  const ratings = arms.flatMap((it) => cellsOf(judged?.ratings ?? [], it));
  const executions = arms.flatMap((it) => cellsOf(executed?.executions ?? [], it));
  return (
    ratings.filter(({ outcome }) => outcome === "invalid-reply").length +
    executions.filter(({ grades }) => instrument !== undefined && grades[instrument]?.score === null).length
  );
}

/** What a reader should know beside a verdict, as sentences. */
export function caveatsOf(study: Study, subject: Subject, pairing: Pairing, verdict: HypothesisVerdict): string {
  const failedChecks = unique(
    subject.tiers.flatMap(({ name }) =>
      storedChecks(study, name).flatMap((check) => (check.status === "fail" ? [check.name] : [])),
    ),
  );
  const failed = failedCalls(study, subject, pairing);
  const blank = sum(failed.map((calls) => calls.blank));
  const naming = subject.hypothesis.measure === "naming";
  const missing = unscored(subject);
  const { pairings } = study.plan.analysis;
  const others = naming ? pairings.slice(pairings.indexOf(pairing) + 1) : [];
  return sentences(
    failedChecks.length > 0 && `Preflight checks that failed: ${failedChecks.join(", ")}.`,
    blank > 0 && `${blank} of ${sum(failed.map(({ calls }) => calls))} calls gave no ${naming ? "name" : "function"}.`,
    naming &&
      copyingNote(
        subject.tiers.flatMap((tier) =>
          conditionsOf(subject.hypothesis).map(
            (condition) =>
              [tier, { arm: subject.hypothesis.refiner, condition, pairing, metric: study.metric }] as const,
          ),
        ),
      ),
    missing > 0 && `Functions left out because the judge or instrument gave no score: ${missing}.`,
    naming && pairing !== pairings[0] && `The items have no sites, so the pairing is by ${pairing}.`,
    ...others.map((other) => {
      const ruling = rule(study, subject, other);
      return ruling.effect && ruling.verdict !== verdict && `Paired by ${other}, it would be ${ruling.verdict}.`;
    }),
  );
}
