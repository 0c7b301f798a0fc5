import { match } from "ts-pattern";
import type { Entry } from "../../numbers/entry.js";
import { ALL } from "../../numbers/keys.js";
import { armLabel, capitalised, needsRunName, termLabel, tierLabel } from "../text/labels.js";
import { cite, interval } from "../text/phrase.js";
import { failedCalls } from "../values/failed-calls.js";
import { type ArmAndTier, type ArmPlace, INTACT, type Lookup } from "../values/lookup.js";
import { type Column, label, number } from "./table.js";

export const INTERVALS = "Brackets hold 95% percentile-bootstrap intervals over items.";

export const armColumn = (numbers: Lookup, head: string): Column<{ at: ArmPlace }> =>
  label(head, ({ at }) => armLabel(numbers, at));

/** The columns that say which row this is, one for each of these dimensions of its keys, headed by its name. */
export function placeColumns<D extends string>(
  numbers: Lookup,
  ...dimensions: D[]
): Column<{ at: Record<D, string> & { run?: string } }>[] {
  const textFor = (dimension: string, value: string, run = ""): string =>
    match(dimension)
      .with("tier", () => tierLabel(numbers, value))
      .with("arm", "refiner", () => armLabel(numbers, { run, arm: value }))
      .with("condition", "contrast", () => termLabel(value))
      .with("dimension", () => capitalised(value))
      .with("level", () => (value === ALL ? "Total" : value))
      // Where the study has only one run of a kind, this column is empty and `part` drops it.
      .with("run", () => (needsRunName(numbers, value) ? value : ""))
      .otherwise(() => value);
  return dimensions.map((name) => label(capitalised(name), ({ at }) => textFor(name, at[name], at.run)));
}

export const failedColumn = (numbers: Lookup): Column<{ at: ArmAndTier }> =>
  number("Failed calls", ({ at }) => failedCalls(numbers, at));

/** For a row that is about intact input but has no condition in its place. */
export const intactFailedColumn = (numbers: Lookup): Column<{ at: ArmAndTier }> =>
  number("Failed calls", ({ at }) => failedCalls(numbers, { ...at, condition: INTACT }));

export const estimateColumn = (head: string): Column<{ at: object; estimate?: Entry; low?: Entry; high?: Entry }> =>
  number(head, (row) => interval(row.estimate, row));

export const pColumn: Column<{ at: object; p?: Entry }> = number("p", (row) => cite(row.p));
