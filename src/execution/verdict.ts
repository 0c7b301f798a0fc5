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
