import { Refusal } from "../../base/errors.js";
import { formatUsd } from "../../base/money.js";
import type { Ledger } from "./ledger.js";
import type { LedgerLine } from "./line.js";

/** Allows for rounding error in sums of prices. */
const TOLERANCE_USD = 1e-9;

export interface Budget {
  /** What is left once everything spent, possibly billed or in flight is counted. */
  leftUsd(): number;
  /**
   * Notes `intent` in the ledger and does `work`, as soon as `usd` fits under the cap. Calls usually cost less than
   * their worst case, so it waits for those in flight before it gives up.
   */
  spend<T>(usd: number, intent: LedgerLine, work: () => Promise<T>): Promise<T>;
}

export function openBudget(
  ledger: Ledger,
  capUsd: number,
  elsewhereUsd: number,
  stop: AbortSignal,
  remedy = 'Raise budget_usd, run "memfloor amend", and run again.',
): Budget {
  const inFlight = new Set<Promise<unknown>>();
  const leftUsd = (): number => capUsd - elsewhereUsd - ledger.state.committedUsd + TOLERANCE_USD;
  return {
    leftUsd,
    async spend(usd, intent, work) {
      while (usd > 0 && usd > leftUsd()) {
        if (inFlight.size === 0) {
          throw new Refusal(
            `The budget of ${formatUsd(capUsd)} has ${formatUsd(Math.max(0, leftUsd()))} left, and the next call could ` +
              `cost ${formatUsd(usd)}. Finished calls are kept. ${remedy}`,
          );
        }
        await Promise.race(inFlight);
      }
      stop.throwIfAborted();
      ledger.intend(intent);
      const result = work();
      const forget = (): boolean => inFlight.delete(settled);
      const settled: Promise<unknown> = result.then(forget, forget);
      inFlight.add(settled);
      return result;
    },
  };
}
