import { INTACT, type Lookup } from "./lookup.js";

/** NUMBERS.md does not say which conditions a contrast compares, so these, which are named otherwise, are listed. */
const SIDES = new Map([
  ["type-prefixes", [INTACT, "alpha"]],
  ["dataflow", ["alpha", "scrambled"]],
  ["both", [INTACT, "scrambled"]],
  ["within-class", [INTACT, "scrambled-typed"]],
  ["prefix-removal", [INTACT, "opaque"]],
  ["statements", [INTACT, "signature"]],
]);

/**
 * The two conditions that a contrast compares, or none if they cannot be told. A contrast that has the name of one of
 * the study's conditions is `intact` minus that condition.
 */
export function sidesOf(numbers: Lookup, contrast: string): string[] {
  const isCondition = numbers.rows("outcome", { condition: contrast }).length > 0;
  return SIDES.get(contrast) ?? (isCondition ? [INTACT, contrast] : []);
}
