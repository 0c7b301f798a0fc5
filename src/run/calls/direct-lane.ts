import pLimit from "p-limit";
import { present, range } from "../../base/collections.js";
import type { Attempt, Failure } from "../../models/model.js";
import { type Lane, probe } from "./lane.js";
import { outcomeLine, type PlannedCall } from "./planned-call.js";
import { errorFor } from "./retry.js";

/** Until a reply holds an answer, only a trial is begun: ten calls or, to fill the slots of a large run, up to 2% of it. */
const TRIAL = { calls: 10, share: 0.02 };
/** When this many calls have failed with no reply since, no more are begun until the model has shown that it works. */
const MOST_SUSPECTS = 8;

/**
 * Makes the calls one by one, as many at a time as the model's spec allows.
 *
 * A call that fails for good is a suspect: the fault may be its prompt's or the server's. Once the model has replied to
 * something that was sent later, the call is made again. If it fails again, and the model again replies to something
 * later, the failure is the call's outcome. If the model replies to nothing, the run stops and the calls stay owed.
 */
export async function callDirectly(lane: Lane): Promise<void> {
  const { name, spec, watch, ledger, stop } = lane;
  const concurrency = "concurrency" in spec ? spec.concurrency : 1;
  const isTrusted = (): boolean => (lane.keepGoing ? watch.hasReplied() : watch.hasAnswered());
  const trial = Math.max(TRIAL.calls, Math.min(concurrency, Math.floor(TRIAL.share * lane.calls.length)));
  const waiting = (isTrusted() ? [...lane.calls] : sampleFirst(lane.calls, trial)).reverse();
  const suspects = new Map<PlannedCall, Failure>();
  const failedOnce = new Set<PlannedCall>();
  const attemptOnce = attempter(lane);

  /** The model has replied since these calls failed. */
  const clearServerOf = async (calls: PlannedCall[]): Promise<void> => {
    for (const call of calls.reverse()) {
      const failure = suspects.get(call);
      if (!failure) continue;
      suspects.delete(call);
      if (failedOnce.has(call)) await ledger.keep(outcomeLine(call, failure));
      else waiting.push(call);
      failedOnce.add(call);
    }
  };
  // Once one call has waited out a broken server in vain, the next ones need not.
  const isPatient = (): boolean => ![...suspects.values()].some(({ cause }) => cause === "transient");
  const make = async (call: PlannedCall): Promise<void> => {
    const earlier = new Map(suspects);
    const attempt = await lane.retry(() => attemptOnce(call), isPatient);
    if (attempt.kind === "failure") suspects.set(call, attempt.failure);
    else
      await clearServerOf([...earlier].flatMap(([other, failure]) => (suspects.get(other) === failure ? other : [])));
    lane.showProgress();
  };

  let [begun, running] = [0, 0];
  let wake = (): void => {};
  const mayBegin = (): boolean =>
    !stop.signal.aborted && running < concurrency && (isTrusted() ? suspects.size < MOST_SUSPECTS : begun < trial);
  for (;;) {
    for (; waiting.length > 0 && mayBegin(); begun++, running++) {
      make(present(waiting.pop()))
        .catch((error) => stop.abort(error))
        .finally(() => {
          running--;
          wake();
        });
    }
    if (running > 0) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
      continue;
    }
    const [suspect] = suspects;
    if (stop.signal.aborted || (!suspect && waiting.length === 0)) return;
    if (suspect && !watch.hasReplied()) throw errorFor(name, suspect[1]);
    if (!suspect || (!isTrusted() && waiting.length > 0)) throw watch.noAnswers();
    const isDown = await probe(lane, suspect[0]);
    if (isDown && !(lane.keepGoing && waiting.length === 0)) throw errorFor(name, suspect[1]);
    await clearServerOf([...suspects.keys()]);
    begun = 0;
    lane.showProgress();
  }
}

/** One call from each of `size` equal parts of the list, then the rest. Neighbouring calls share an item, and so may share a fault. */
function sampleFirst(calls: readonly PlannedCall[], size: number): PlannedCall[] {
  // The place within each part varies, so that the sample does not fall on one condition or level.
  const places = range(size).map((part) => (part + ((part * 0.618) % 1)) / size);
  const sample = calls.length > size ? places.map((place) => present(calls[Math.floor(place * calls.length)])) : [];
  return [...new Set([...sample, ...calls])];
}

/** Returns a function that sends a call within the budget, and stores what comes of it. */
function attempter({ model, budget, watch }: Lane): (call: PlannedCall) => Promise<Attempt> {
  let replied = false;
  const send = async (call: PlannedCall, maxTokens?: number): Promise<Attempt> => {
    const usd = watch.reserveUsd(call);
    const attempt = await budget.spend(usd, { event: "sent", call: call.id, usd }, async () =>
      watch.store(call, await model.call({ ...call.request, maxTokens })),
    );
    replied ||= attempt.kind === "reply";
    return attempt.kind === "failure" && attempt.failure.room ? send(call, attempt.failure.room) : attempt;
  };
  // Paid calls go one at a time until the first reply, which shows what model is served and whether it obeys max_tokens.
  const alone = pLimit(1);
  return async (call) => {
    if (replied || watch.reserveUsd(call) === 0) return send(call);
    return (await alone(() => (replied ? undefined : send(call)))) ?? send(call);
  };
}
