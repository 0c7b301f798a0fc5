import { unique } from "../../base/collections.js";
import { RAW_ARM } from "../../base/vocabulary.js";
import type { Place } from "../../numbers/keys.js";
import { ALL } from "../../numbers/keys.js";
import { armOnTier, capitalised, judgesNote, metricLabel, primaryPairingLabel } from "../text/labels.js";
import { joined, type Phrase, plain, worded } from "../text/phrase.js";
import { failedCallsNote, failureRule, unrated } from "../values/failed-calls.js";
import { byArmAndTier, INTACT, type Lookup, type NumberRow } from "../values/lookup.js";
import type { Figure, Point, Series } from "./draw/figure.js";
import { GHIDRA, pointOf, REFINED } from "./draw/figure.js";
import type { Panels } from "./draw/panels.js";
import { levelPanels } from "./draw/panels.js";

type LevelPlace = Place<"level">;

const BOOTSTRAP = "Vertical lines are 95% bootstrap intervals over items.";

/** A panel for each refiner and tier, which sets the refiner beside raw Ghidra. */
function againstRaw<R extends { at: LevelPlace }>(
  numbers: Lookup,
  all: R[],
  pointsOf: (row: R, raw: boolean) => Point[],
  failures: (numbers: Lookup, place: LevelPlace & { condition: string }) => Phrase,
): Pick<Panels, "panels" | "columns"> {
  const rows = all.filter(({ at }) => at.level !== ALL);
  const panels = byArmAndTier(rows.filter(({ at }) => at.arm !== RAW_ARM)).map(({ at, rows: refined }) => {
    const raw = rows.filter((row) => row.at.arm === RAW_ARM && row.at.run === at.run && row.at.tier === at.tier);
    return {
      heading: [armOnTier(numbers, at), plain(failures(numbers, { ...at, condition: INTACT }))],
      points: [...raw, ...refined].flatMap((row) =>
        pointsOf(row, row.at.arm === RAW_ARM).map((point) => ({ ...point, level: row.at.level })),
      ),
    };
  });
  const tiers = unique(rows.map(({ at }) => at.tier)).length;
  // A column for each tier, where the panels fill such a grid.
  const regular = tiers > 1 && tiers <= 4 && panels.length % tiers === 0;
  return { panels, columns: regular ? tiers : 3 };
}

/** Figure 3. */
export function namingByLevel(numbers: Lookup): Figure | undefined {
  const refinedChance: Series = { ...REFINED, name: "Chance, refined", hollow: true };
  const rawChance: Series = { ...GHIDRA, name: "Chance, raw", hollow: true };
  const points = (row: NumberRow<"level">, raw: boolean): Point[] => [
    pointOf(raw ? rawChance : refinedChance, row.null),
    pointOf(raw ? GHIDRA : REFINED, row.score, row.low, row.high),
  ];
  const layout = againstRaw(numbers, numbers.rows("level"), points, failedCallsNote);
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
    (row, raw) => [pointOf(raw ? GHIDRA : REFINED, row.score, row.low, row.high)],
    (_, place) =>
      joined(
        ", ",
        worded("", unrated(numbers, place), " unrated"),
        worded("", unrated(numbers, { ...place, arm: RAW_ARM }), " raw unrated"),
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
    (row, raw) => [pointOf(raw ? ghidra : REFINED, row.rate, row.low, row.high)],
    failedCallsNote,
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
