import type { Entry } from "../../numbers/entry.js";
import { type ArmPlace, armOf, CONTRAST_MEANINGS, refineRunOf } from "../text/labels.js";
import type { Cell } from "../text/phrase.js";
import { type Lookup, numberOf, textOf } from "./lookup.js";

/** `3 of 50`, from the counts by cause of each place. Empty when nothing failed. */
function tally(places: (Entry | undefined)[][]): Cell {
  const entries = places.flat().filter((entry): entry is Entry => (numberOf(entry) ?? 0) > 0);
  if (entries.length === 0) return [];
  const failed = entries.reduce((sum, entry) => sum + (numberOf(entry) ?? 0), 0);
  const total = places.reduce((sum, causes) => sum + (causes.find(Boolean)?.n ?? 0), 0);
  return [
    { name: "failed", value: failed, shown: String(failed), entries },
    " of ",
    { name: "of", value: total, shown: String(total), entries },
  ];
}

/** The calls behind a result that returned no function: under its condition, its contrast's two, or else all. */
export function failedCalls(
  numbers: Lookup,
  place: ArmPlace & { tier: string; condition?: string; contrast?: string },
): Cell {
  const conditions = place.condition ? [place.condition] : CONTRAST_MEANINGS.get(place.contrast ?? "")?.conditions;
  return tally(
    numbers
      .rows("outcome", { run: refineRunOf(numbers, place.run), refiner: armOf(place), tier: place.tier })
      .filter(({ at }) => conditions?.includes(at.condition) ?? true)
      .map((row) => [row.refused, row.truncated, row["no-function"]]),
  );
}

/** The functions behind a readability score that have no rating. */
export function unrated(numbers: Lookup, place: { run: string; arm: string; tier: string; condition: string }): Cell {
  const row = numbers.row("judging", place);
  return tally([[row["nothing-to-rate"], row["invalid-reply"]]]);
}

/** How failed calls count, if there are any. */
export function failureRule(numbers: Lookup): string {
  if (!numbers.rows("outcome").some(({ at }) => failedCalls(numbers, at).length > 0)) return "";
  const counted = textOf(numbers.study.failures) === "complete-case" ? "is left out" : "counts as zero gain";
  return `A failed call (refused, cut off or without a function) ${counted}.`;
}
