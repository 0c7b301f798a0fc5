// Two releases may word the same results differently. This file says which differences are more than wording.
import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../../numbers/entry.js";
import { splitKey } from "../../numbers/keys.js";
import type { Plan } from "../../plan/schema.js";

const DECIMAL = /-?\d+\.\d+(?:e[+-]?\d+)?/g;

export const decimalsIn = (text: string): string[] => text.replaceAll("−", "-").match(DECIMAL) ?? [];

/** Whether every decimal number of `earlier` is also in `now`, in the same order. `now` may hold more. */
export function keepsDecimals(earlier: string, now: string): boolean {
  const kept = decimalsIn(now);
  let next = 0;
  return decimalsIn(earlier).every((decimal) => {
    next = kept.indexOf(decimal, next) + 1;
    return next > 0;
  });
}

/** Whether two values are one sentence of memfloor's in other words. Text that the plan gives is never memfloor's. */
function isReworded(earlier: Entry, now: Entry, plan: Partial<Plan>): boolean {
  return (
    splitKey(now.key)?.about.isWording === true &&
    typeof earlier.value === "string" &&
    typeof now.value === "string" &&
    !JSON.stringify(plan).includes(JSON.stringify(now.value)) &&
    keepsDecimals(earlier.value, now.value)
  );
}

/**
 * The entries of another release whose value, n, standing or superseded values this release does not give. New keys,
 * the order of keys, producers' names and reworded sentences make no difference.
 */
export function differingEntries(earlier: readonly Entry[], now: readonly Entry[], plan: Partial<Plan>): Entry[] {
  const byKey = new Map(now.map((entry) => [entry.key, entry]));
  const facts = ({ n, standing, runs, superseded }: Entry): unknown[] => [n, standing, runs, superseded];
  return earlier.filter((was) => {
    const is = byKey.get(was.key);
    if (!is) return was.value !== null;
    return !isDeepStrictEqual(facts(was), facts(is)) || (was.value !== is.value && !isReworded(was, is, plan));
  });
}
