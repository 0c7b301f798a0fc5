import * as z from "zod";
import { sha256 } from "../base/digest.js";
import type { Progress } from "../base/progress.js";
import { DIFFICULTY_MEASURES } from "../corpus/item.js";
import { type GeneratedItem, generateItems } from "./items.js";

/** Ids have five digits. */
export const MAX_ITEMS = 99_999;
/** Fewer items give no distribution to follow. */
export const MIN_REFERENCE_ITEMS = 5;

/** `generated.json`. With the salt, it is all that is needed to generate the same tier again. */
export const originSchema = z.object({
  format: z.literal(1),
  generator: z.int(),
  registration: z.string(),
  salt_sha256: z.string(),
  count: z.int().min(1).max(MAX_ITEMS),
  like: z.string(),
  reference: z.array(z.record(z.enum(DIFFICULTY_MEASURES), z.int().nonnegative())).min(MIN_REFERENCE_ITEMS),
});
export type Origin = z.infer<typeof originSchema>;

export function itemsFrom(
  { registration, count, reference }: Origin,
  salt: string,
  progress: Progress,
): GeneratedItem[] {
  return generateItems(sha256(`${registration}\n${salt}`), count, reference, progress);
}
