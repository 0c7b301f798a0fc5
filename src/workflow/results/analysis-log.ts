import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { STANDINGS } from "../../base/vocabulary.js";
import { readLog } from "../../study/log.js";
import { releaseSchema } from "../../study/stored.js";

const analysisFields = {
  /** The release that made the analysis. */
  memfloor: releaseSchema,
  /** The digest of the NUMBERS.md that it wrote. */
  numbers: z.string().regex(/^\w+$/),
  /** The digest of the pairs.csv that it wrote. */
  pairs: z.string().optional(),
  /** The digest of the record that was in force. */
  registration: z.string(),
  /** The commit that held each record then, by the record's digest. */
  commits: z.record(z.string(), z.string()).optional(),
  /** The ids of the runs that had finished. */
  runs: z.array(z.string()),
};

export type LoggedAnalysis = z.infer<z.ZodObject<typeof analysisFields>>;

export const loggedAnalyses = (root: string): LoggedAnalysis[] =>
  readLog(root, ["analysis", "correction"], analysisFields);

export const lastAnalysis = (root: string): LoggedAnalysis | undefined => loggedAnalyses(root).at(-1);

/** Whether the analysis read the record that is now in force, and every run that has now finished. */
export function isUpToDate(
  analysis: LoggedAnalysis,
  { history, runs }: { history: readonly { digest: string }[]; runs: readonly { id: string }[] },
): boolean {
  const ids = runs.map(({ id }) => id);
  return analysis.registration === history.at(-1)?.digest && isDeepStrictEqual(analysis.runs, ids);
}

const supersededEntry = z.object({
  key: z.string(),
  value: z.union([z.number(), z.string(), z.null()]),
  n: z.number().nullable(),
  standing: z.enum([...STANDINGS, "published"]),
  producer: z.string(),
  runs: z.array(z.string()),
  inputs: z.record(z.string(), z.string()),
});

const correctionFields = { reason: z.string(), superseded: z.array(supersededEntry) };

/** An analysis that changed values: why, and the entries as they stood before. */
export type Correction = z.infer<z.ZodObject<typeof correctionFields>>;

export function loggedCorrections(root: string): Correction[] {
  return readLog(root, ["correction"], correctionFields);
}
