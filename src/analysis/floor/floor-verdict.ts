import { mean } from "simple-statistics";
import type { Plan } from "../../plan/schema.js";
import { signedRankDirection, wilcoxonSignedRank } from "../../stats/signed-rank.js";
import { equivalenceTest } from "../../stats/student.js";
import { anyFailed, type FailedCalls, mostFailed, restsOnFailedCalls } from "../scores/failed-calls.js";
import { pText, sentences, signed } from "../wording.js";

export type FloorVerdict = "dependent" | "equivalent" | "inconclusive" | "instrument insensitive";

export interface FloorRuling {
  verdict: FloorVerdict;
  /** The reason, in plain words. */
  basis: string;
}

/** All that bears on the verdict of one contrast. */
export interface FloorFacts {
  /** For each item: its score under the first condition minus that under the second. */
  differences: number[];
  /** The same over the calls that gave a name. */
  complete: number[];
  /** The signed-rank p after Holm's adjustment. */
  adjustedP: number;
  /** Under the first condition, and under the second. */
  failedCalls: FailedCalls[];
  copying: string | false;
  /** Whether the first condition's score is above its own chance line. */
  aboveChance: boolean;
  /** Whether the positive control drops on these items. Undefined if nothing has measured that. */
  sensitive: boolean | undefined;
  negativeControlFailed: boolean;
}

export const equivalenceP = (differences: readonly number[], margin: number): number | null =>
  differences.length > 1 ? equivalenceTest(differences, margin) : null;

/**
 * A significant difference is reported, however small. An instrument that can see nothing also finds no difference, so
 * `equivalent` is withheld if the positive control does not drop. Neither verdict may rest on failed calls.
 */
export function floorVerdict({ alpha, margin }: Plan["analysis"], facts: FloorFacts): FloorRuling {
  const { differences, complete, adjustedP, failedCalls, sensitive } = facts;
  const failures =
    failedCalls.some(anyFailed) &&
    `Calls that gave no name: ${failedCalls.map(({ failed, calls }) => `${failed} of ${calls}`).join(", against ")}.`;
  const given = (verdict: FloorVerdict, ...reasons: (string | false)[]): FloorRuling => ({
    verdict,
    basis: sentences(...reasons, failures, facts.copying),
  });
  const within = (values: number[]): boolean => (equivalenceP(values, margin) ?? 1) < alpha;

  if (differences.length < 2) return given("inconclusive", "Fewer than two items can be scored under this pairing.");
  if (failedCalls.every(mostFailed)) return given("inconclusive", "Most calls failed, so there is no floor to read.");
  const estimate = mean(differences);
  if (adjustedP < alpha) {
    if (signedRankDirection(differences) !== Math.sign(estimate)) {
      return given("inconclusive", "The ranks show a change in one direction, and the mean lies in the other.");
    }
    const holdsWithoutThem = (): boolean =>
      wilcoxonSignedRank(complete).p < alpha && signedRankDirection(complete) === Math.sign(estimate);
    if (restsOnFailedCalls(failedCalls, holdsWithoutThem)) {
      return given("inconclusive", `The score changes by ${signed(-estimate)}, but that rests on failed calls.`);
    }
    return given(
      "dependent",
      `The ablation changes the score by ${signed(-estimate)} (Holm-adjusted ${pText(adjustedP)}).`,
      within(differences) && `That is less than the margin of ${margin}.`,
      failures !== false && `Without the failed calls it is ${signed(-mean(complete))}.`,
      facts.negativeControlFailed && "The negative control failed too, so the pairing alone may cause this.",
    );
  }
  if (sensitive === false) {
    return given("instrument insensitive", "No change is found, but none is found for the dataflow control either.");
  }
  if (!within(differences)) {
    return given("inconclusive", `No change is found, and one as large as ${margin} is not ruled out.`);
  }
  if (restsOnFailedCalls(failedCalls, () => within(complete))) {
    return given("inconclusive", `A change of ${margin} is ruled out only if failed calls count as zero gain.`);
  }
  return given(
    "equivalent",
    `A change of ${margin} or more is ruled out.`,
    !facts.aboveChance && "The score is not above chance, so it had nothing to lose.",
    sensitive === undefined && "No positive control has tested this pairing and metric.",
  );
}
