import * as z from "zod";
import { STANDINGS } from "../../base/vocabulary.js";
import { readLog } from "../../study/log.js";

const analysis = {
  /** The digest of the NUMBERS.md that was written. */
  numbers: z.string(),
  registration: z.string(),
  runs: z.array(z.string()),
};

export type LoggedAnalysis = z.infer<z.ZodObject<typeof analysis>>;

export function lastAnalysis(root: string): LoggedAnalysis | undefined {
  return readLog(root, ["analysis", "correction"], analysis).at(-1);
}

const supersededEntry = z.object({
  key: z.string(),
  value: z.union([z.number(), z.string(), z.null()]),
  n: z.number().nullable(),
  standing: z.enum(STANDINGS),
  producer: z.string(),
  runs: z.array(z.string()),
  inputs: z.record(z.string(), z.string()),
});

const correction = { reason: z.string(), superseded: z.array(supersededEntry) };

/** Each time that an analysis changed numbers: why, and the entries as they stood before. */
export function loggedCorrections(root: string): z.infer<z.ZodObject<typeof correction>>[] {
  return readLog(root, ["correction"], correction);
}
