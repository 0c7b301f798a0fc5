import { firstFew } from "../../base/first-few.js";
import { formatUsd } from "../../base/money.js";
import type { Tally } from "../../run/evidence/run-folder.js";

const MOST_LISTED = 20;

/** `120 calls, $0.42`, or nothing for a run that has made no call. */
export function callsAndSpend({ calls, spentUsd }: Tally): string {
  return calls > 0 ? `${calls} calls, ${formatUsd(spentUsd)}` : "";
}

/** Lines that list the attempts which brought no reply but may have been charged for. */
export function possiblyBilled(runs: readonly (Tally & { id: string | null })[]): string[] {
  const all = runs.flatMap(({ id, possiblyBilled }) =>
    possiblyBilled.map(({ call, usd }) => ({ line: `  ${id}: ${call}`, usd })),
  );
  if (all.length === 0) return [];
  const most = formatUsd(all.reduce((sum, { usd }) => sum + usd, 0));
  return [
    `${all.length} attempts have no reply and were possibly billed, at most ${most}:`,
    ...firstFew(
      all.map(({ line }) => line),
      MOST_LISTED,
      ", which --json lists",
    ),
  ];
}
