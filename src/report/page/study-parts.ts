import { FAMILIES } from "../../numbers/keys.js";
import { placeColumns } from "../tables/columns.js";
import { label, number, type Part, part, prose, word } from "../tables/table.js";
import { CONTROL, isControl } from "../text/labels.js";
import { cite } from "../text/phrase.js";
import type { Lookup } from "../values/lookup.js";

/** What was planned and what ran. Only the page shows it. */
export function studyParts(numbers: Lookup): Part[] {
  const settings = Object.keys(FAMILIES.study.statistics) as (keyof typeof FAMILIES.study.statistics)[];
  return [
    part("Refiners", numbers.rows("refiner"), [
      label("Name", ({ at }) => at.refiner),
      word("Kind", (row) => (isControl(numbers, row.at.refiner) ? [CONTROL] : cite(row.kind))),
      prose("Description", (row) => cite(row.label)),
    ]),
    part("Runs", numbers.rows("run"), [
      label("Name", ({ at }) => at.run),
      word("Kind", (row) => cite(row.kind)),
      word("Status", (row) => cite(row.status)),
      prose("Of", (row) => cite(row.of ?? row.refiners)),
      prose("Conditions", (row) => cite(row.conditions)),
      number("Spend", (row) => cite(row.spend)),
    ]),
    part("Tokens", numbers.rows("usage"), [
      ...placeColumns(numbers, "refiner"),
      number("Input", (row) => cite(row.input)),
      number("Output", (row) => cite(row.output)),
      number("Thinking", (row) => cite(row.thinking)),
      number("Calls without counts", (row) => cite(row.uncounted)),
    ]),
    part("Preflight", numbers.rows("preflight"), [
      ...placeColumns(numbers, "check"),
      word("Status", (row) => cite(row.status)),
      prose("Detail", (row) => cite(row.detail)),
    ]),
    part("Settings", settings, [label("Setting", (name) => name), prose("Value", (name) => cite(numbers.study[name]))]),
  ].filter(({ rows }) => rows.length > 0);
}
