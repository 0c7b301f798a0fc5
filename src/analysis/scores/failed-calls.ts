import type { Answer, NoAnswer } from "../../answer/answer.js";

export const CALL_OUTCOMES = ["scored", "refused", "truncated", "no-function", "error"] as const;
export type CallOutcome = (typeof CALL_OUTCOMES)[number];

const CAUSES: Partial<Record<NoAnswer["why"], CallOutcome>> = {
  refused: "refused",
  "cut-off": "truncated",
  error: "error",
};

/** The heading under which NUMBERS.md counts a call. */
export function outcomeOf(answer: Answer): CallOutcome {
  return answer.kind === "none" ? (CAUSES[answer.why] ?? "no-function") : "scored";
}

/** How many of an arm's calls failed, that is, gave a measure nothing of their own to score. */
export interface FailedCalls {
  failed: number;
  calls: number;
}

export const anyFailed = ({ failed }: FailedCalls): boolean => failed > 0;

export const mostFailed = ({ failed, calls }: FailedCalls): boolean => failed > calls / 2;

/**
 * The one rule by which failed calls overturn a finding, of the floor or of a hypothesis. A failed call gains nothing.
 * So failures on one side of a comparison make a difference where there is none, and failures on both sides hide one.
 * A finding stands only if no side mostly failed, and the calls that did not fail show the same.
 */
export function restsOnFailedCalls(sides: readonly FailedCalls[], holdsWithoutThem: () => boolean): boolean {
  return sides.some(anyFailed) && (sides.some(mostFailed) || !holdsWithoutThem());
}
