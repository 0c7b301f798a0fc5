import { range } from "../../base/collections.js";
import type { Progress } from "../../base/progress.js";
import type { Attempt, Model } from "../../models/model.js";
import type { ModelSpec } from "../../models/model-spec.js";
import type { Budget } from "../ledger/budget.js";
import type { Ledger } from "../ledger/ledger.js";
import { attemptLine, type PlannedCall, worstCaseUsd } from "./planned-call.js";
import type { Retry } from "./retry.js";

/** All that is needed to make one model's remaining calls. The ledger, budget and `stop` are shared by a run's lanes. */
export interface Lane {
  name: string;
  spec: ModelSpec;
  model: Model;
  calls: PlannedCall[];
  retry: Retry;
  ledger: Ledger;
  budget: Budget;
  /** Aborted with the first error, or by the user. No call starts after that, but calls in flight finish. */
  stop: AbortController;
  progress: Progress;
  showProgress(): void;
}

/** Makes the calls one by one, as many at a time as the model's spec allows. */
export async function callDirectly(lane: Lane): Promise<void> {
  const { spec, model, ledger, budget, stop } = lane;
  let next = 0;
  const attemptOnce = (call: PlannedCall): Promise<Attempt> => {
    const usd = worstCaseUsd(call, spec);
    return budget.spend(usd, { event: "sent", call: call.id, usd }, async () => {
      const attempt = await model.call(call.request);
      await ledger.keep(attemptLine(call, spec, attempt));
      return attempt;
    });
  };
  const worker = async (): Promise<void> => {
    for (let call = lane.calls[next++]; call; call = lane.calls[next++]) {
      await lane.retry(attemptOnce.bind(undefined, call));
      lane.showProgress();
    }
  };
  const workers = "concurrency" in spec ? spec.concurrency : 1;
  await Promise.all(range(workers).map(() => worker().catch((error) => stop.abort(error))));
}
