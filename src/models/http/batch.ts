import { MEBIBYTE } from "../../base/text.js";
import type { Attempt, Batches, BatchRequests } from "../model.js";

export type Collected = Awaited<ReturnType<Batches["collect"]>>;

/** Just under the longest string that Node can hold. */
export const RESULTS_LIMIT = 500 * MEBIBYTE;

/**
 * An ended batch owes one result to each request. If any is missing the results are fetched again, because calling
 * those requests failed would have them sent, and billed, a second time.
 */
export function ended(id: string, requests: BatchRequests, attempts: Map<string, Attempt>): Collected {
  if (attempts.size === requests.size) return { kind: "ended", attempts };
  const message = `The batch ${id} has ended, but its results cover only ${attempts.size} of ${requests.size} requests.`;
  return { kind: "failure", failure: { cause: "transient", message, possiblyBilled: false } };
}
