import type { Entry } from "../../numbers/entry.js";
import { armLabel, needsRunName, termLabel, tierLabel } from "../text/labels.js";
import { cite, estimateInterval } from "../text/phrase.js";
import { failedCalls } from "../values/failed-calls.js";
import type { ArmAndTier, ArmPlace, Lookup } from "../values/lookup.js";
import { INTACT } from "../values/lookup.js";
import { type Column, label, number } from "./table.js";

export const INTERVALS = "Brackets hold 95% percentile-bootstrap intervals over items.";

export const tierColumn = (numbers: Lookup): Column<{ at: { tier: string } }> =>
  label("Tier", ({ at }) => tierLabel(numbers, at.tier));

export const armColumn = (numbers: Lookup, head = "Arm"): Column<{ at: ArmPlace }> =>
  label(head, ({ at }) => armLabel(numbers, at));

export const refinerColumn = (numbers: Lookup): Column<{ at: ArmPlace }> => armColumn(numbers, "Refiner");

/** Where the study has only one run of a kind, this column is empty and `part` drops it. */
export const runColumn = (numbers: Lookup): Column<{ at: { run: string } }> =>
  label("Run", ({ at }) => (needsRunName(numbers, at.run) ? at.run : ""));

export const conditionColumn: Column<{ at: { condition: string } }> = label("Condition", ({ at }) =>
  termLabel(at.condition),
);

export const contrastColumn: Column<{ at: { contrast: string } }> = label("Contrast", ({ at }) =>
  termLabel(at.contrast),
);

export const failedColumn = (numbers: Lookup): Column<{ at: ArmAndTier }> =>
  number("Failed calls", ({ at }) => failedCalls(numbers, at));

/** For a row that is about intact input but has no condition in its place. */
export const intactFailedColumn = (numbers: Lookup): Column<{ at: ArmAndTier }> =>
  number("Failed calls", ({ at }) => failedCalls(numbers, { ...at, condition: INTACT }));

export const estimateColumn = (head: string): Column<{ at: object; estimate?: Entry; low?: Entry; high?: Entry }> =>
  number(head, estimateInterval);

export const pColumn: Column<{ at: object; p?: Entry }> = number("p", (row) => cite(row.p));
