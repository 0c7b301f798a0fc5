import { MEBIBYTE } from "../../base/text.js";
import type { Attempt, BatchRequests, BatchResults } from "../model.js";

/** Just under the longest string that Node can hold. */
export const RESULTS_LIMIT = 500 * MEBIBYTE;

/**
 * An ended batch must have a result for each request. If any is missing, the results are fetched again: marking
 * those requests as failed would have them sent, and billed, a second time.
 */
export function endedBatch(id: string, requests: BatchRequests, attempts: Map<string, Attempt>): BatchResults {
  if (attempts.size === requests.size) return { kind: "ended", attempts };
  const message = `The batch ${id} has ended, but its results cover only ${attempts.size} of ${requests.size} requests.`;
  return { kind: "failure", failure: { cause: "transient", message, possiblyBilled: false } };
}
