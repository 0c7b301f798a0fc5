export const OUTCOMES = [
  "no-code",
  "compile-error",
  "link-error",
  "wrong-answer",
  "crash",
  "timeout",
  "passed",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** What became of one candidate under its test. */
export interface Verdict {
  outcome: Outcome;
  compiled: boolean;
  passed: boolean;
  /** The first diagnostic or the signal, free of temporary paths. */
  detail?: string;
}

const MAX_DETAIL = 200;

export function verdictOf(outcome: Outcome, detail?: string): Verdict {
  const compiled = outcome !== "no-code" && outcome !== "compile-error" && outcome !== "link-error";
  const verdict = { outcome, compiled, passed: outcome === "passed" };
  return detail ? { ...verdict, detail: detail.replace(/\p{Cc}/gu, " ").slice(0, MAX_DETAIL) } : verdict;
}
