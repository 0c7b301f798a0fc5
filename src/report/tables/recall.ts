import { cite, size } from "../text/phrase.js";
import { type Lookup, textOf } from "../values/lookup.js";
import { PERCENT, RECALL_LIMITS, RECALL_TITLE, revertedShare, SIGNS_ARE, TWINS_ARE } from "../values/recall.js";
import { pColumn, placeColumns } from "./columns.js";
import { number, part, prose, type Table, word } from "./table.js";

export function recallTable(numbers: Lookup): Table {
  const rows = numbers.rows("recall");
  const place = placeColumns(numbers, "refiner", "tier");
  return {
    title: RECALL_TITLE,
    parts: [
      part("Verdicts", rows, [
        ...place,
        number("n", (row) => size(row.verdict)),
        number("Reverted", revertedShare),
        number("Chance", (row) => cite(row.chance, PERCENT)),
        pColumn,
        number("Detectable", (row) => cite(row.detectable, PERCENT)),
        word("Verdict", (row) => cite(row.verdict)),
      ]),
      part("Names that collapsed", rows, [
        ...place,
        number("Collapsed", (row) => cite(row["collapse-rate"], PERCENT)),
        number("Chance", (row) => cite(row["collapse-chance"], PERCENT)),
        number("p", (row) => cite(row["collapse-p"])),
      ]),
      part("Replies, by their text", rows, [
        ...place,
        number("Followed", (row) => cite(row.followed)),
        number("Reverted", (row) => cite(row.reverted)),
        number("Neither", (row) => cite(row.neither)),
      ]),
      part("Replies, by their behaviour", rows, [
        ...place,
        number("Followed", (row) => cite(row["behaviour-followed"])),
        number("Reverted", (row) => cite(row["behaviour-reverted"])),
        number("Neither", (row) => cite(row["behaviour-neither"])),
        number("No telling input", (row) => cite(row["behaviour-undecided"])),
      ]),
      part("Items that were recalled", rows, [
        ...place,
        prose("Items", ({ items }) => (textOf(items) ? cite(items) : [])),
      ]),
    ],
    notes: [
      TWINS_ARE,
      SIGNS_ARE,
      "Brackets hold 95% Wilson intervals over items. Each p is one-sided, and is held against half of alpha.",
      "Detectable is the least share of reverting items that would be found with 80% power.",
      "A single item can be listed as recalled by chance. The verdict is the tier's.",
      RECALL_LIMITS,
    ],
  };
}
