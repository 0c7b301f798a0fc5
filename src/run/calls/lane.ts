import { randomUUID } from "node:crypto";
import type { Progress } from "../../base/progress.js";
import type { Attempt, Failure, Model } from "../../models/model.js";
import type { ModelSpec } from "../../models/model-spec.js";
import type { Budget } from "../ledger/budget.js";
import type { Ledger } from "../ledger/ledger.js";
import type { ModelWatch } from "./model-watch.js";
import { attemptLine, type PlannedCall, replyUsd, worstCaseUsd } from "./planned-call.js";
import type { Retry } from "./retry.js";

/** All that is needed to make one model's remaining calls. The ledger, budget and `stop` are shared by a run's lanes. */
export interface Lane {
  name: string;
  spec: ModelSpec;
  model: Model;
  calls: PlannedCall[];
  retry: Retry;
  watch: ModelWatch;
  keepGoing: boolean;
  ledger: Ledger;
  budget: Budget;
  /** Aborted with the first error, or by the user. No call starts after that, but calls in flight finish. */
  stop: AbortController;
  progress: Progress;
  showProgress(): void;
}

/**
 * Finds out whether the model answers at all, when no other call is at hand to show it. It sends a failing call's
 * prompt around a one-line function that is no item, and returns the failure if there is one. The reply is billed, and
 * is kept in the ledger, but is no result.
 */
export async function probe(
  { spec, model, budget, ledger, retry }: Lane,
  like: PlannedCall,
): Promise<Failure | undefined> {
  const id = randomUUID().slice(0, 8);
  const code = `int probe_${id}(int param_1)\n{\n  return param_1 + 1;\n}`;
  const prompt = like.request.prompt.replace(like.request.code.trim(), code);
  const call = { ...like, id: `probe/${id}`, request: { ...like.request, prompt, code } };
  // It goes outside any batch, and so at the full price.
  const direct = "batch" in spec ? { ...spec, batch: false } : spec;
  const usd = worstCaseUsd(call, direct);
  const send = async (): Promise<Attempt> => {
    const attempt = await model.call(call.request);
    await ledger.keep(
      attempt.kind === "reply"
        ? { event: "probe", call: call.id, usd: replyUsd(call, direct, attempt.reply), exchange: attempt.exchange }
        : attemptLine(call, direct, attempt),
    );
    return attempt;
  };
  const attempt = await retry(
    () => budget.spend(usd, { event: "sent", call: call.id, usd }, send),
    () => false,
  );
  return attempt.kind === "failure" ? attempt.failure : undefined;
}
