import { groupBy } from "../../base/collections.js";
import type { Entry } from "../../numbers/entry.js";
import { type ArmPlace, armLabel, needsRunName, termLabel, tierLabel } from "../text/labels.js";
import { cite, interval } from "../text/phrase.js";
import { failedCalls } from "../values/failed-calls.js";
import type { Lookup } from "../values/lookup.js";
import { type Column, label, number } from "./table.js";

export const INTERVALS = "Brackets hold 95% percentile-bootstrap intervals over items.";

export const tierColumn = (numbers: Lookup): Column<{ at: { tier: string } }> =>
  label("Tier", ({ at }) => tierLabel(numbers, at.tier));

export const armColumn = (numbers: Lookup, head = "Arm"): Column<{ at: ArmPlace }> =>
  label(head, ({ at }) => armLabel(numbers, at));

export const refinerColumn = (numbers: Lookup): Column<{ at: ArmPlace }> => armColumn(numbers, "Refiner");

/** Empty, and so dropped, where the study has only one run of the kind. */
export const runColumn = (numbers: Lookup): Column<{ at: { run: string } }> =>
  label("Run", ({ at }) => (needsRunName(numbers, at.run) ? at.run : ""));

export const conditionColumn: Column<{ at: { condition: string } }> = label("Condition", ({ at }) =>
  termLabel(at.condition),
);

export const contrastColumn: Column<{ at: { contrast: string } }> = label("Contrast", ({ at }) =>
  termLabel(at.contrast),
);

export const failedColumn = (numbers: Lookup): Column<{ at: Parameters<typeof failedCalls>[1] }> =>
  number("Failed calls", ({ at }) => failedCalls(numbers, at));

export const estimateColumn = (head: string): Column<{ at: object; estimate?: Entry; low?: Entry; high?: Entry }> =>
  number(head, (row) => interval(row.estimate, row.low, row.high));

export const pColumn: Column<{ at: object; p?: Entry }> = number("p", (row) => cite(row.p));

/** The same rows with each tier's together, since tiers are read apart. */
export function byTier<R extends { at: { tier: string } }>(rows: R[]): R[] {
  return [...groupBy(rows, ({ at }) => at.tier).values()].flat();
}
