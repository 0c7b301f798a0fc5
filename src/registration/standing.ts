import { isDeepStrictEqual } from "node:util";
import { STANDINGS, type Standing } from "../base/vocabulary.js";
import type { Registration } from "./record.js";

/**
 * The standing of one choice, such as a run's design or the use of a pairing. `choice` picks it out of a record, and
 * gives undefined or false where the record does not make it. It dates from the first record since which it has not
 * changed.
 */
export function standingOf(history: readonly Registration[], choice: (record: Registration) => unknown): Standing {
  const choices = history.map(choice);
  const current = choices.at(-1);
  if (current === undefined || current === false) return "exploratory";
  const since = history[choices.findLastIndex((earlier) => !isDeepStrictEqual(earlier, current)) + 1];
  return since?.runs.length === 0 ? "pre-registered" : "registered extension";
}

/** A number stands no higher than any choice behind it. */
export function weakest(...standings: Standing[]): Standing {
  return STANDINGS.findLast((standing) => standings.includes(standing)) ?? "pre-registered";
}
