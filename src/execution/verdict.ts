import * as z from "zod";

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
export const verdictSchema = z.object({
  outcome: z.enum(OUTCOMES),
  compiled: z.boolean(),
  passed: z.boolean(),
  /** The first diagnostic or the signal, free of temporary paths. */
  detail: z.string().optional(),
});
export type Verdict = z.infer<typeof verdictSchema>;

const MAX_DETAIL = 200;

export function verdictOf(outcome: Outcome, detail?: string): Verdict {
  const compiled = outcome !== "no-code" && outcome !== "compile-error" && outcome !== "link-error";
  const verdict = { outcome, compiled, passed: outcome === "passed" };
  return detail ? { ...verdict, detail: detail.replace(/\p{Cc}/gu, " ").slice(0, MAX_DETAIL) } : verdict;
}
