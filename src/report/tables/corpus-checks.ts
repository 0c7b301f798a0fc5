import { unique } from "../../base/collections.js";
import { capitalised, tierLabel } from "../text/labels.js";
import { bounds, cite, joined, plain, size, worded } from "../text/phrase.js";
import type { Lookup, NumberRow } from "../values/lookup.js";
import { placeColumns } from "./columns.js";
import { type Column, label, number, part, type Table, word } from "./table.js";

const DIFFICULTY_LABELS = new Map([
  ["cyclomatic", "cyclomatic complexity"],
  ["nesting", "loop nesting depth"],
  ["locals", "local variables"],
  ["identifiers", "distinct identifiers"],
  ["lines", "lines of source"],
]);

const measureColumn = label("Measure", (measure: string) => capitalised(DIFFICULTY_LABELS.get(measure) ?? measure));

export function difficultyTable(numbers: Lookup): Table {
  const rows = numbers.rows("difficulty");
  const measures = unique(rows.map(({ at }) => at.measure));
  const tiers = unique(rows.map(({ at }) => at.tier));
  const [reference = "", ...later] = tiers;
  const spread = (tier: string): Column<string> => {
    const n = plain(worded(", n = ", size(numbers.rows("difficulty", { tier })[0]?.mean)));
    return number(tierLabel(numbers, tier) + n, (measure) => {
      const { mean, sd } = numbers.row("difficulty", { tier, measure });
      return joined(" ± ", cite(mean, { digits: 1 }), cite(sd, { digits: 1 }));
    });
  };
  const against = (tier: string): Column<string>[] => {
    const matching = (measure: string): NumberRow<"matching"> => numbers.row("matching", { reference, tier, measure });
    return [
      spread(tier),
      number("Difference", (measure) => cite(matching(measure).difference, { digits: 1 })),
      number("Overlap", (measure) => cite(matching(measure).overlap, { digits: 2 })),
      number("p", (measure) => cite(matching(measure).p)),
    ];
  };
  const first = [measureColumn, spread(reference)];
  if (later.length === 0)
    return { title: "Difficulty of the items", parts: [part("", measures, first)], notes: ["Mean ± SD."] };
  return {
    title: "Difficulty of the tiers",
    parts: later.map((tier) =>
      part(later.length > 1 ? `${tier} against ${reference}` : "", measures, [...first, ...against(tier)]),
    ),
    notes: [
      `Mean ± SD over items. Overlap is the share of a tier's items that lie within the range of ${reference}.`,
      "p is from a two-sided Mann–Whitney test.",
    ],
  };
}

export function manipulationTable(numbers: Lookup): Table {
  return {
    title: "Manipulation checks",
    parts: [
      part("", numbers.rows("manipulation"), [
        ...placeColumns(numbers, "run", "tier", "condition"),
        number("Inputs", (row) => size(row.survival)),
        number("Survival", (row) => cite(row.survival)),
        number("Chance", (row) => cite(row.chance)),
        number("99% band", (row) => bounds(row.low, row.high)),
        number("Unchanged", (row) => cite(row.unchanged)),
        word("Check", (row) => cite(row.status)),
      ]),
    ],
    notes: [
      "Survival is the share of pairs of occurrences of one name that still share a name after the transform.",
      "Chance is the survival that independent draws would give.",
    ],
  };
}
