import { isDeepStrictEqual } from "node:util";
import { STANDINGS, type Standing } from "../base/vocabulary.js";
import type { Registration } from "./record.js";

/**
 * The standing of one choice, such as a run's design or the use of a pairing. `choice` picks it out of a record, and
 * returns undefined or false if the record does not make that choice. The choice is pre-registered if no run had
 * results when it last changed.
 */
export function standingOf(history: readonly Registration[], choice: (record: Registration) => unknown): Standing {
  const choices = history.map(choice);
  const current = choices.at(-1);
  if (current === undefined || current === false) return "exploratory";
  const since = history[choices.findLastIndex((earlier) => !isDeepStrictEqual(earlier, current)) + 1];
  return since?.runs.length === 0 ? "pre-registered" : "registered extension";
}

/** A number has the weakest standing among the choices that it rests on. */
export function weakest(...standings: Standing[]): Standing {
  return STANDINGS.findLast((standing) => standings.includes(standing)) ?? "pre-registered";
}
