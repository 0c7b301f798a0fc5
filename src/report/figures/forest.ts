import {
  armLabel,
  capitalised,
  metricLabel,
  pairingLabel,
  primaryPairingLabel,
  termLabel,
  tierLabel,
} from "../text/labels.js";
import { cite, interval, joined, plain, size, worded } from "../text/phrase.js";
import { failedCalls, failureRule } from "../values/failed-calls.js";
import { dissent, floorDefinitions, floorsOf, otherPairing, verdictRule } from "../values/floors.js";
import { type Lookup, listOf, numberOf, type Row } from "../values/lookup.js";
import { BLUE, type Figure, type Series, VERMILION } from "./draw/figure.js";
import { type Point, rowChart } from "./draw/row-chart.js";

function point(series: Series, { estimate, low, high }: Row<"contrast">, offset: number): Point {
  return { series, value: numberOf(estimate), low: numberOf(low), high: numberOf(high), offset };
}

export function forestFigure(numbers: Lookup): Figure | undefined {
  const floors = floorsOf(numbers);
  if (floors.length === 0) return undefined;
  const [first = "", second = ""] = listOf(numbers.study.pairings).map(pairingLabel);
  const primary: Series = { name: `Paired by ${first}`, colour: BLUE, shape: "circle" };
  const secondary: Series = { name: `Paired by ${second}`, colour: VERMILION, shape: "diamond", hollow: true };
  const groups = floors.map(({ at, contrasts }) => ({
    heading: plain(
      joined(
        ", ",
        [`${armLabel(numbers, at)} on ${tierLabel(numbers, at.tier)}`],
        worded("n = ", size(contrasts[0]?.estimate)),
      ),
    ),
    rows: contrasts.map((row) => {
      const other = otherPairing(numbers, row);
      return {
        label: capitalised(termLabel(row.at.contrast)),
        points: other
          ? [point(primary, row, -4), point(secondary, other, 4)]
          : [point(row.at.pairing === numbers.primary.pairing ? primary : secondary, row, 0)],
        texts: [
          plain(interval(row.estimate, row.low, row.high)),
          plain(cite(row.verdict)) + (dissent(numbers, row) ? " *" : ""),
          plain(failedCalls(numbers, row.at)),
        ],
      };
    }),
  }));
  const differs = floors.some(({ contrasts }) => contrasts.some((row) => dissent(numbers, row)));
  return {
    title: "The floor: naming gain lost to each ablation",
    ...rowChart({
      groups,
      series: [primary, secondary],
      axis: `Naming gain lost (${metricLabel(numbers.primary.metric)})`,
      columns: [
        { head: "Estimate [95% CI]", align: "right" },
        { head: "Verdict", align: "left" },
        { head: "Failed calls", align: "right" },
      ],
      margin: numberOf(numbers.study.margin) ?? 0,
    }),
    notes: [
      floorDefinitions(numbers),
      "Lines are 95% bootstrap intervals over items.",
      verdictRule(numbers),
      plain(worded("The shaded band is the equivalence margin, ±", cite(numbers.study.margin), ".")),
      second && `Printed values are paired by ${primaryPairingLabel(numbers)}.`,
      differs ? `* Pairing by ${second} gives another verdict.` : "",
      failureRule(numbers),
    ],
  };
}
