import { metricLabel, scoreLabel, tierLabel } from "../text/labels.js";
import { bounds, cite, interval, joined, type Phrase, size } from "../text/phrase.js";
import { failureRule } from "../values/failed-calls.js";
import { byTier, intactArms, type Lookup, type NumberRow, numberOf, textOf } from "../values/lookup.js";
import { estimateColumn, failedColumn, INTERVALS, intactFailedColumn, pColumn, placeColumns } from "./columns.js";
import { label, number, part, type Table, word } from "./table.js";

const chance = (row: NumberRow<"naming">): Phrase =>
  joined(" ", cite(row.null), bounds(row["null-low"], row["null-high"]));

const CHANCE = "An arm's own chance line is its names scored against the source names of other items.";

export function scaleTable(numbers: Lookup): Table {
  return {
    title: `Reference scale of the naming score (${scoreLabel(numbers)})`,
    parts: [
      part("Arms", intactArms(numbers), [
        ...placeColumns(numbers, "tier", "arm"),
        number("Score", (row) => cite(row.score)),
        number("Own chance [95% range]", chance),
        number("Useful band", (row) => cite(row.band)),
        failedColumn(numbers),
      ]),
      part("The source's own names", byTier(numbers.rows("scale", { metric: numbers.primary.metric })), [
        ...placeColumns(numbers, "tier", "run"),
        number("Against other items", (row) => cite(row.truth)),
        number("Synonym ceiling", (row) => cite(row.ceiling)),
        number("Names with a synonym", (row) => cite(row["ceiling-coverage"], { percent: true })),
      ]),
    ],
    notes: [
      CHANCE,
      "The useful band runs from that line to the synonym ceiling: read differences against it, not against 1.",
      intactArms(numbers).some(({ band }) => (numberOf(band) ?? 1) <= 0)
        ? "Where it is not positive, chance already reaches that ceiling and the band is no yardstick."
        : "",
      failureRule(numbers),
    ],
  };
}

export function recoveryTable(numbers: Lookup): Table {
  return {
    title: `Names recovered from intact input, against each arm's own chance (${scoreLabel(numbers)})`,
    parts: [
      part("", intactArms(numbers), [
        ...placeColumns(numbers, "tier", "arm"),
        number("n", (row) => size(row.score)),
        number("Observed", (row) => interval(row.score, row)),
        number("Own chance", (row) => cite(row.null)),
        number("Margin", (row) => cite(row.margin)),
        pColumn,
        number("Coverage", (row) => cite(row.coverage, { percent: true })),
        failedColumn(numbers),
      ]),
    ],
    notes: [
      CHANCE,
      numbers.published ? "" : `${INTERVALS} p is from the one-sided permutation test.`,
      numbers.published ? "" : "Coverage is the share of the source's variables that are paired with a name.",
      failureRule(numbers),
    ],
  };
}

export function tierTable(numbers: Lookup): Table {
  const compared = numbers.rows("tier-gain").filter(({ at }) => numbers.rows("tier-test", at).length > 0);
  return {
    title: `Naming gain by tier, on the levels that the tiers share (${metricLabel(numbers.primary.metric)})`,
    parts: [
      part(textOf(numbers.study.baseline) === "chance" ? "Gain over chance" : "Gain over the raw text", compared, [
        ...placeColumns(numbers, "refiner", "tier"),
        number("n", (row) => size(row.mean)),
        number("Mean", (row) => interval(row.mean, row)),
        number("SD", (row) => cite(row.sd)),
        number("Median", (row) => cite(row.median)),
        intactFailedColumn(numbers),
      ]),
      part("Each tier against the next (Mann–Whitney)", numbers.rows("tier-step"), [
        ...placeColumns(numbers, "refiner"),
        label("Tiers", ({ at }) => `${tierLabel(numbers, at.tier)} − ${tierLabel(numbers, at.next)}`),
        estimateColumn("Difference"),
        number("U", (row) => cite(row.u, { digits: 1 })),
        pColumn,
        number("Holm p", (row) => cite(row["p-holm"])),
        number("MDE", (row) => cite(row.mde)),
      ]),
      part("All tiers (Kruskal–Wallis)", numbers.rows("tier-test"), [
        ...placeColumns(numbers, "refiner"),
        word("Levels", (row) => cite(row.levels)),
        word("Paired by", (row) => cite(row.pairing)),
        word("Falls in order", (row) => cite(row.ordered)),
        number("H", (row) => cite(row.h)),
        pColumn,
      ]),
    ],
    notes: [INTERVALS, "MDE is the smallest difference that would be found with 80% power.", failureRule(numbers)],
  };
}
