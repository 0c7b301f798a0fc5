import { groupBy, present } from "../../base/collections.js";
import { definitionsIn } from "../../c/outline.js";
import { type FunctionParts, functionParts } from "../../c/statements.js";
import { tokenize } from "../../c/tokens.js";
import { followVariables } from "./follow.js";
import type { CallToPair, Slot } from "./slot.js";

/**
 * A decompiler may split one source variable into several. For each source variable, gives the indexes in `variables`
 * of those that hold it: a parameter first, then the most used. This depends on the intact text alone, so it is the
 * same for every arm and condition.
 */
function holders(
  { variables, parameterCount, statements }: FunctionParts,
  sites: Record<string, number>,
): Map<number, number[]> {
  const uses = groupBy(statements, ({ text }) => text);
  const weight = (at: number): number =>
    at < parameterCount ? statements.length + 1 : (uses.get(present(variables[at]).name)?.length ?? 0);
  const source = (at: number): number => present(sites[present(variables[at]).name]);
  const tied = [...variables.keys()].filter((at) => Object.hasOwn(sites, present(variables[at]).name));
  return groupBy(
    tied.sort((a, b) => source(a) - source(b) || weight(b) - weight(a)),
    source,
  );
}

function partsOf(text: string, place: number): FunctionParts {
  return functionParts(present(definitionsIn(tokenize(text)).at(place), "a function to pair"));
}

/** One slot for each source variable that the view shows. Its name is the reply's for the first holder that has one. */
export function pairBySite({ view, input, answer }: CallToPair): Slot[] | null {
  if (!view.sites) return null;
  const definitions = definitionsIn(tokenize(view.text));
  // An ablation may rename the target, but leaves it at its place among the functions of the text.
  const place = definitions.findIndex(({ name }) => name === view.name);
  const intact = functionParts(present(definitions.at(place), "a function to pair"));
  const given = input === view.text ? intact : partsOf(input, place);
  const names = followVariables(intact, given, partsOf(answer.code.slice(answer.target.start, answer.target.end), 0));
  return [...holders(intact, view.sites)].map(([variable, positions]) => ({
    variable,
    name: positions.map((at) => names[at]).find(Boolean) ?? null,
  }));
}
