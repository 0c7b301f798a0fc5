import { groupBy, unique } from "../../base/collections.js";
import { contrastDefinitions, INTACT } from "../text/labels.js";
import { type Lookup, listOf, primaryRows, type Row, textOf } from "./lookup.js";

/** One refiner's floor on one tier, under the primary pairing and metric. */
export interface Floor {
  at: { run: string; refiner: string; tier: string };
  intact: Row<"naming">;
  contrasts: Row<"contrast">[];
}

export function floorsOf(numbers: Lookup): Floor[] {
  const groups = groupBy(primaryRows(numbers, "contrast"), ({ at }) => `${at.run}/${at.refiner}/${at.tier}`);
  return [...groups.values()].flatMap((contrasts) =>
    contrasts.slice(0, 1).map(({ at: { run, refiner, tier, pairing, metric } }) => ({
      at: { run, refiner, tier },
      intact: numbers.row("naming", { run, arm: refiner, tier, condition: INTACT, pairing, metric }),
      contrasts,
    })),
  );
}

/** The same contrast under the pairing that is not primary, where the study reports one. */
export function otherPairing(numbers: Lookup, { at }: Row<"contrast">): Row<"contrast"> | undefined {
  const [first, pairing] = listOf(numbers.study.pairings);
  return pairing && at.pairing === first ? numbers.rows("contrast", { ...at, pairing })[0] : undefined;
}

/** `otherPairing`, where it reaches another verdict. */
export function dissent(numbers: Lookup, row: Row<"contrast">): Row<"contrast"> | undefined {
  return textOf(numbers.row("agreement", row.at).pairings) === "differ" ? otherPairing(numbers, row) : undefined;
}

export function floorDefinitions(numbers: Lookup): string {
  return contrastDefinitions(unique(numbers.rows("contrast").map(({ at }) => at.contrast)));
}

/** Explains why an interval can exclude zero while its verdict is not `dependent`. */
export function verdictRule(numbers: Lookup): string {
  return numbers.published ? "" : "A verdict of dependent needs the Holm-adjusted signed-rank test, not the interval.";
}
