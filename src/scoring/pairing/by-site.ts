import { groupBy, present } from "../../base/collections.js";
import { followVariables } from "./follow.js";
import { type Outline, outlineOf, readIntact } from "./outlines.js";
import type { Refinement, Slot } from "./slot.js";

/**
 * For each source variable, the positions among Ghidra's declarations of the variables that hold it. A parameter
 * comes first, then the most used. This depends on the intact text alone, so every arm and condition has the same.
 */
function holders(
  { variables, parameterCount, statements }: Outline,
  sites: Record<string, number>,
): Map<number, number[]> {
  const uses = groupBy(statements, ({ text }) => text);
  const weight = (at: number) =>
    at < parameterCount ? statements.length + 1 : (uses.get(present(variables[at]).name)?.length ?? 0);
  const source = (at: number) => present(sites[present(variables[at]).name]);
  const tied = [...variables.keys()].filter((at) => Object.hasOwn(sites, present(variables[at]).name));
  return groupBy(
    tied.sort((a, b) => source(a) - source(b) || weight(b) - weight(a)),
    source,
  );
}

/** One slot for each source variable that Ghidra shows, with the name of the first of its holders that the reply names. */
export function pairBySite({ item, level, input, reply }: Refinement): Slot[] | null {
  const decompilation = item.levels[level];
  if (!decompilation?.sites) return null;
  const { intact, place } = readIntact(decompilation);
  const given = input === decompilation.text ? intact : outlineOf(input, place);
  const answer = outlineOf(reply.code.slice(reply.target.start, reply.target.end), 0);
  const names = followVariables(intact, given, answer);
  return [...holders(intact, decompilation.sites)].map(([variable, positions]) => ({
    variable,
    name: positions.map((at) => names[at]).find(Boolean) ?? null,
  }));
}
