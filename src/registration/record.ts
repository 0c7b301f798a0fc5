import * as z from "zod";
import { registeredPlanSchema } from "../plan/schema.js";
import { manifestPath } from "../study/paths.js";

const preflightCheck = z.object({
  name: z.string(),
  status: z.enum(["pass", "fail", "skipped"]),
  detail: z.string(),
  /** The failure concerns nothing that the plan measures, so it blocks nothing. */
  advisory: z.literal(true).optional(),
  /** For a check that is made tier by tier: its status in each. */
  tiers: z.record(z.string(), z.enum(["pass", "fail", "skipped"])).optional(),
});
export type PreflightCheck = z.infer<typeof preflightCheck>;

/** All the pilots of one model together. */
const pilot = z.object({
  id: z.string(),
  calls: z.int(),
  /** Spent or possibly billed. */
  usd: z.number(),
  items: z.array(z.object({ tier: z.string(), id: z.string(), fingerprint: z.string() })),
});
export type Pilot = z.infer<typeof pilot>;

/** One record of a study: the registration itself, an amendment, or the sealing of a planned tier. */
export const recordSchema = z.object({
  /** A record with pilots has format 2, because release 0.1.0 would not leave their items out. */
  format: z.literal([1, 2]),
  kind: z.enum(["registration", "amendment", "seal"]),
  /** For readers only. Order comes from `previous` and from commit ancestry. */
  date: z.string(),
  reason: z.string(),
  /** The digest of the record before this one. */
  previous: z.string().nullable(),
  /** The runs that had results when this record was made. */
  runs: z.array(z.string()),
  /** The SHA-256 of the plan, of each prompt and of each tier's manifest, by path. */
  files: z.record(z.string(), z.string()),
  /** The digests of the scripts of each command, by its place in the plan. Absent from the records of 0.1.0. */
  scripts: z.record(z.string(), z.record(z.string(), z.string())).optional(),
  pilots: z.array(pilot).optional(),
  /** The sealed items of each tier that a pilot used. No run or number includes them. */
  leftOut: z.record(z.string(), z.array(z.string())).optional(),
  plan: registeredPlanSchema,
  preflight: z.array(preflightCheck),
});
export type RegistrationRecord = z.infer<typeof recordSchema>;

/** A record as it was read from the study. */
export interface Registration extends RegistrationRecord {
  path: string;
  /** The SHA-256 of the record's raw bytes. */
  digest: string;
}

export function isSealed(record: Registration, tier: string): boolean {
  return manifestPath(tier) in record.files;
}
