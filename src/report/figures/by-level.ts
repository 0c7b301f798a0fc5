import { groupBy, unique } from "../../base/collections.js";
import type { Entry } from "../../numbers/entry.js";
import { ALL } from "../../numbers/keys.js";
import { judgesNote } from "../tables/quality.js";
import { armLabel, capitalised, INTACT, metricLabel, primaryPairingLabel, RAW, tierLabel } from "../text/labels.js";
import { type Cell, joined, plain, worded } from "../text/phrase.js";
import { failedCalls, failureRule, unrated } from "../values/failed-calls.js";
import { type Lookup, numberOf, type Row } from "../values/lookup.js";
import type { Figure, Series } from "./draw/figure.js";
import { type LevelPoint, levelPanels } from "./draw/panels.js";
import { GHIDRA, REFINED } from "./recovery.js";

interface LevelRow {
  at: { run: string; arm: string; tier: string; level: string };
  low?: Entry;
  high?: Entry;
}

const BOOTSTRAP = "Vertical lines are 95% bootstrap intervals over items.";

function pointOf(series: Series, { at, low, high }: LevelRow, value: Entry | undefined): LevelPoint {
  return { level: at.level, series, value: numberOf(value), low: numberOf(low), high: numberOf(high) };
}

/** A panel for each refiner and tier, in which the refiner stands against raw Ghidra. */
function againstRaw<R extends LevelRow>(
  numbers: Lookup,
  all: R[],
  points: (row: R, raw: boolean) => LevelPoint[],
  failures: (place: LevelRow["at"] & { condition: string }) => Cell,
) {
  const rows = all.filter(({ at }) => at.level !== ALL);
  const places = groupBy(
    rows.filter(({ at }) => at.arm !== RAW),
    ({ at }) => `${at.run}/${at.arm}/${at.tier}`,
  );
  const panels = [...places.values()].flatMap((own) =>
    own.slice(0, 1).map(({ at }) => {
      const raw = rows.filter((row) => row.at.arm === RAW && row.at.run === at.run && row.at.tier === at.tier);
      return {
        heading: [
          `${armLabel(numbers, at)} on ${tierLabel(numbers, at.tier)}`,
          plain(failures({ ...at, condition: INTACT })),
        ],
        points: [...raw.flatMap((row) => points(row, true)), ...own.flatMap((row) => points(row, false))],
      };
    }),
  );
  const tiers = unique(rows.map(({ at }) => at.tier)).length;
  // A column for each tier, where the panels fill such a grid.
  const regular = tiers > 1 && tiers <= 4 && panels.length % tiers === 0;
  return { panels, columns: regular ? tiers : 3 };
}

const callsFailed = (numbers: Lookup) => (place: Parameters<typeof failedCalls>[1]) =>
  worded("", failedCalls(numbers, place), " calls failed");

/** Figure 3. */
export function namingByLevel(numbers: Lookup): Figure | undefined {
  const refinedChance: Series = { ...REFINED, name: "Chance, refined", hollow: true };
  const rawChance: Series = { ...GHIDRA, name: "Chance, raw", hollow: true };
  const points = (row: Row<"level">, raw: boolean): LevelPoint[] => [
    pointOf(raw ? rawChance : refinedChance, { at: row.at }, row.null),
    pointOf(raw ? GHIDRA : REFINED, row, row.score),
  ];
  const layout = againstRaw(numbers, numbers.rows("level"), points, callsFailed(numbers));
  if (layout.panels.length === 0) return undefined;
  const axis = { title: capitalised(metricLabel(numbers.primary.metric)) };
  return {
    title: "Names recovered from intact input, by optimisation level",
    ...levelPanels({ ...layout, series: [GHIDRA, REFINED, rawChance, refinedChance], form: "lines", axis }),
    notes: [`Names are paired by ${primaryPairingLabel(numbers)}.`, BOOTSTRAP, failureRule(numbers)],
  };
}

/** Figure 5. */
export function readabilityByLevel(numbers: Lookup): Figure | undefined {
  const layout = againstRaw(
    numbers,
    numbers.rows("readability", { condition: INTACT, dimension: "overall" }),
    (row, raw) => [pointOf(raw ? GHIDRA : REFINED, row, row.score)],
    (place) =>
      joined(
        ", ",
        worded("", unrated(numbers, place), " unrated"),
        worded("", unrated(numbers, { ...place, arm: RAW }), " raw unrated"),
      ),
  );
  if (layout.panels.length === 0) return undefined;
  return {
    title: "The judge's overall score for intact input, by optimisation level",
    ...levelPanels({
      ...layout,
      series: [GHIDRA, REFINED],
      form: "lines",
      axis: { title: "Overall usefulness (1–5)", domain: [0.8, 5.2], format: "d" },
    }),
    notes: [judgesNote(numbers), "Scores are not gated on passing the test.", BOOTSTRAP, failureRule(numbers)],
  };
}

/** Figure 6. */
export function correctnessByLevel(numbers: Lookup): Figure | undefined {
  const ghidra: Series = { ...GHIDRA, colour: "#c4c4c4" };
  const layout = againstRaw(
    numbers,
    numbers.rows("correctness", { condition: INTACT }),
    (row, raw) => [pointOf(raw ? ghidra : REFINED, row, row.rate)],
    callsFailed(numbers),
  );
  if (layout.panels.length === 0) return undefined;
  return {
    title: "Functions that pass their test, by optimisation level",
    ...levelPanels({
      ...layout,
      series: [ghidra, REFINED],
      form: "bars",
      axis: { title: "Test-pass rate", domain: [0, 1], format: ".0%" },
    }),
    notes: [
      "A function that is missing or does not recompile counts as a failure.",
      numbers.published ? "" : "Vertical lines are 95% Wilson intervals.",
    ],
  };
}
