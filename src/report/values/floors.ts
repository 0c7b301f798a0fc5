import { unique } from "../../base/collections.js";
import { armOnTier, capitalised, pairingLabel, termLabel } from "../text/labels.js";
import { cite, joined, type Phrase, plain, size, worded } from "../text/phrase.js";
import { sidesOf } from "./contrast-sides.js";
import { byArmAndTier, INTACT, type Lookup, listOf, type NumberRow, primaryRows, textOf } from "./lookup.js";

/** One refiner's floor on one tier, under the primary pairing and metric. */
export interface Floor {
  at: { run: string; refiner: string; tier: string };
  intact: NumberRow<"naming">;
  contrasts: NumberRow<"contrast">[];
}

export function floorsOf(numbers: Lookup): Floor[] {
  return byArmAndTier(primaryRows(numbers, "contrast")).map(
    ({ at: { run, refiner, tier, pairing, metric }, rows }) => ({
      at: { run, refiner, tier },
      intact: numbers.row("naming", { run, arm: refiner, tier, condition: INTACT, pairing, metric }),
      contrasts: rows,
    }),
  );
}

/** `sonnet on T1, n = 25`. */
export function floorHeading(numbers: Lookup, { at, contrasts }: Floor): Phrase {
  return joined(", ", [armOnTier(numbers, at)], worded("n = ", size(contrasts[0]?.estimate)));
}

/** The same contrast under the pairing that is not primary, where the study reports one. */
export function otherPairing(numbers: Lookup, { at }: NumberRow<"contrast">): NumberRow<"contrast"> | undefined {
  const [first, pairing] = listOf(numbers.study.pairings);
  return pairing && at.pairing === first ? numbers.rows("contrast", { ...at, pairing })[0] : undefined;
}

/** The same contrast under the other pairing, but only if its verdict differs there. */
export function differingPairing(numbers: Lookup, row: NumberRow<"contrast">): NumberRow<"contrast"> | undefined {
  return textOf(numbers.row("agreement", row.at).pairings) === "differ" ? otherPairing(numbers, row) : undefined;
}

/** A contrast's verdict, with a star if the other pairing gives another. `starNote` explains the star. */
export function starredVerdict(numbers: Lookup, row: NumberRow<"contrast">): string {
  return plain(cite(row.verdict)) + (differingPairing(numbers, row) ? " *" : "");
}

export function starNote(numbers: Lookup): string {
  const other = primaryRows(numbers, "contrast")
    .map((row) => differingPairing(numbers, row))
    .find(Boolean);
  return other ? `* Pairing by ${pairingLabel(other.at.pairing)} gives another verdict.` : "";
}

/** `Dataflow = alpha-renamed − scrambled.` for each contrast of the study. */
export function contrastDefinitions(numbers: Lookup): string {
  return unique(numbers.rows("contrast").map(({ at }) => at.contrast))
    .flatMap((contrast) => {
      const sides = sidesOf(numbers, contrast).map(termLabel).join(" − ");
      return sides ? [`${capitalised(termLabel(contrast))} = ${sides}.`] : [];
    })
    .join(" ");
}

/** Explains why an interval can exclude zero while its verdict is not `dependent`. */
export function verdictRule(numbers: Lookup): string {
  return numbers.published ? "" : "A verdict of dependent needs the Holm-adjusted signed-rank test, not the interval.";
}
