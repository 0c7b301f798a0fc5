import { capitalised, termLabel } from "../text/labels.js";
import { cite, interval, size } from "../text/phrase.js";
import { contrastDefinitions, marginNote, survivingShare } from "../values/floors.js";
import type { Lookup } from "../values/lookup.js";
import { thingFloors } from "../values/things.js";
import { estimateColumn, INTERVALS, pColumn, placeColumns } from "./columns.js";
import { number, part, type Table, word } from "./table.js";

/** Table S5: the names of functions, structs and fields. */
export function thingTable(numbers: Lookup): Table {
  const floors = thingFloors(numbers);
  const contrasts = floors.flatMap(({ label, contrasts }) => contrasts.map((row) => ({ ...row, label })));
  return {
    title: "Names of functions, structs and fields (F1 of their words)",
    parts: [
      part("From intact input", floors, [
        ...placeColumns(numbers, "refiner", "tier"),
        word("Names", ({ label }) => [capitalised(label)]),
        number("Items", ({ intact }) => size(intact.score)),
        number("Score", ({ intact }) => interval(intact.score, intact)),
        number("Chance", ({ intact }) => cite(intact.null)),
        number("Gain over chance", ({ gain }) => gain),
      ]),
      part("The floor", contrasts, [
        ...placeColumns(numbers, "refiner", "tier"),
        word("Names", ({ label }) => [capitalised(label)]),
        word("Contrast", ({ at }) => [termLabel(at.contrast)]),
        estimateColumn("Gain lost"),
        pColumn,
        number("Surviving share", survivingShare),
        word("Verdict", (row) => cite(row.verdict)),
      ]),
    ],
    notes: [INTERVALS, contrastDefinitions(numbers), marginNote(numbers)],
  };
}
