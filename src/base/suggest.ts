import { closest, distance } from "fastest-levenshtein";

const MOST_LISTED = 25;

/** A sentence that offers the known word nearest to a mistyped one, or else lists the known words. */
export function didYouMean(given: string, known: readonly string[]): string {
  if (known.length === 0) return "There is none to choose from.";
  const lower = known.map((word) => word.toLowerCase());
  const typed = given.toLowerCase();
  const nearest = lower.find((word) => word.startsWith(typed)) ?? closest(typed, lower);
  const isNear = nearest.startsWith(typed) || distance(typed, nearest) <= Math.max(2, typed.length / 3);
  return isNear || known.length > MOST_LISTED
    ? `Did you mean "${known[lower.indexOf(nearest)]}"?`
    : `Choose from ${known.join(", ")}.`;
}
