import { mean } from "simple-statistics";
import { match } from "ts-pattern";
import type { Hypothesis } from "../../plan/schema.js";
import { kruskalWallis } from "../../stats/kruskal-wallis.js";
import { mannWhitneyU } from "../../stats/mann-whitney.js";
import { withoutNoise } from "../../stats/ranks.js";
import { signedRankDirection, wilcoxonSignedRank } from "../../stats/signed-rank.js";
import { equivalenceTest, tTest } from "../../stats/student.js";

type DecidingTest = Hypothesis["test"][number];

/** One sample of within-item effects, or one sample of gains for each tier. */
export type Samples = readonly number[][];

/** Each value with the one after it: `a b c` gives `a b` and `b c`. */
export function steps<T>(values: readonly T[]): [T, T][] {
  return values.flatMap((value, index) => values.slice(index + 1, index + 2).map((next): [T, T] => [value, next]));
}

/** The mean effect, or each tier's mean minus the next. */
export function effectsOf(samples: Samples): number[] {
  const means = samples.map(mean);
  return (means.length === 1 ? means : steps(means).map(([a, b]) => a - b)).map(withoutNoise);
}

/** A test's p. A rank test also gives the sign of each effect by its ranks, which may differ from the mean's. */
function runTest(test: DecidingTest, samples: Samples, margin: number): { p: number; rankSigns: number[] } {
  const [differences = []] = samples;
  return match(test)
    .with("wilcoxon", () => ({ p: wilcoxonSignedRank(differences).p, rankSigns: [signedRankDirection(differences)] }))
    .with("t", () => ({ p: tTest(differences), rankSigns: [] }))
    .with("equivalence", () => ({ p: equivalenceTest(differences, margin), rankSigns: [] }))
    .with("kruskal-wallis", () => ({ p: kruskalWallis(samples).p, rankSigns: [] }))
    .with("mann-whitney", () => {
      const results = steps(samples).map(([a, b]) => ({ ...mannWhitneyU(a, b), even: (a.length * b.length) / 2 }));
      return {
        p: Math.max(...results.map(({ p }) => p)),
        rankSigns: results.map(({ statistic, even }) => Math.sign(statistic - even)),
      };
    })
    .exhaustive();
}

/** Whether the data show that each effect lies above `bound` (`sign` 1) or below it (-1), by every test and estimate. */
function showsBeyond(tests: DecidingTest[], samples: Samples, alpha: number, sign: number, bound: number): boolean {
  // To lower each step between tiers by `bound`, lower each tier by it once for every tier that follows.
  const times = (index: number): number => (samples.length === 1 ? 1 : samples.length - 1 - index);
  const shifted = samples.map((sample, index) => sample.map((value) => value - bound * times(index)));
  const results = tests.map((test) => runTest(test, shifted, 0));
  const sides = [...effectsOf(shifted).map(Math.sign), ...results.flatMap(({ rankSigns }) => rankSigns)];
  return results.every(({ p }) => p < alpha) && sides.every((side) => side === sign);
}

export interface Decision {
  verdict: "confirmed" | "refuted" | "undecided";
  reason: string;
  ps: { test: DecidingTest; p: number }[];
  /** Whether the verdict says that an effect is absent or small. An instrument that sees nothing would say so too. */
  claimsAbsence: boolean;
}

/** Applies a hypothesis's registered tests, two-sided at its alpha, and no other. */
export function decide({ test, direction, threshold, alpha }: Hypothesis, samples: Samples): Decision {
  const ps = test.map((name) => ({ test: name, p: runTest(name, samples, threshold).p }));
  const given = (verdict: Decision["verdict"], reason: string, claimsAbsence = false): Decision => ({
    verdict,
    reason,
    ps,
    claimsAbsence,
  });
  const signs = { greater: [1], less: [-1], none: [1, -1] }[direction];
  const tests = test.filter((name) => name !== "equivalence");
  const rejected = ps.every(({ p }) => p < alpha);
  const effects = effectsOf(samples);
  const found =
    direction === "none" ? rejected : signs.some((sign) => rejected && showsBeyond(tests, samples, alpha, sign, 0));

  if (test.includes("equivalence")) {
    if (tests.length === 0 ? rejected : found)
      return given("confirmed", `The effect is within ${threshold} of zero.`, true);
    if ([1, -1].some((sign) => showsBeyond(["t"], samples, alpha, sign, sign * threshold))) {
      return given("refuted", `The effect is further than ${threshold} from zero.`);
    }
    return given("undecided", `Not every deciding test rejects at ${alpha}.`);
  }
  if (found && effects.every((effect) => Math.abs(effect) >= threshold)) {
    return given("confirmed", `Every deciding test rejects at ${alpha}, as predicted.`);
  }
  if (direction !== "none" && signs.some((sign) => showsBeyond(tests, samples, alpha, -sign, 0))) {
    return given("refuted", "The effect has the opposite sign.");
  }
  if (threshold > 0 && signs.every((sign) => showsBeyond(tests, samples, alpha, -sign, sign * threshold))) {
    return given("refuted", `The same tests put the effect short of its threshold of ${threshold}.`, true);
  }
  if (found) return given("undecided", `The estimate does not reach the threshold of ${threshold}.`);
  if (rejected) return given("undecided", "The tests reject, but the effects do not all point the predicted way.");
  return given("undecided", `Not every deciding test rejects at ${alpha}.`);
}
