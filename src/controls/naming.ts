import { present } from "../base/collections.js";
import type { CFunction } from "../c/functions.js";
import type { Definition } from "../c/outline.js";
import { namesForRole } from "./roles.js";
import { findUses } from "./uses.js";

/** Takes the first of these names that is still free. If none is, it numbers the first: `sum2`, `sum3` and so on. */
export type TakeName = (wanted: readonly string[]) => string;

/** A new name for each declaration: the parameters, then the locals. */
export type Naming = (target: CFunction, definition: Definition, take: TakeName) => string[];

export function nameDispenser(reserved: Iterable<string>): TakeName {
  const taken = new Set(reserved);
  const numbers = new Map<string, number>();
  return (wanted) => {
    const stem = wanted[0] ?? "value";
    let name = wanted.find((each) => !taken.has(each));
    while (name === undefined || taken.has(name)) {
      const number = (numbers.get(stem) ?? 1) + 1;
      numbers.set(stem, number);
      name = `${stem}${number}`;
    }
    taken.add(name);
    return name;
  };
}

/** The positive control: names each variable for what all its uses do with it, so scrambling must hurt it. */
export const nameByDataflow: Naming = ({ parameters, locals }, definition, take) => {
  const declared = [...parameters, ...locals].map(({ name }) => name);
  const uses = findUses(definition, declared);
  const isParameter = new Set(parameters.map(({ name }) => name));
  // Parameters choose first, then locals in order of first use, so that the outer loop gets `i`.
  const order = new Set([...isParameter, ...uses.keys()]);
  const names = new Map(
    [...order].map((name) => [name, take(namesForRole(present(uses.get(name)), isParameter.has(name)))]),
  );
  return declared.map((name) => present(names.get(name)));
};

const PARAMETERS = ["arr", "n", "k", "target", "out", "size"];
const LOCALS = ["result", "i", "j", "count", "temp", "sum", "len", "value", "current", "total"];

/**
 * The negative control: a fixed list, by position. It counts declarations and reads nothing else, so the same place
 * gets the same name under every condition, also where scrambling declares one name twice.
 */
export const nameByPosition: Naming = ({ parameters, locals }, _definition, take) => [
  ...parameters.map(() => take(PARAMETERS)),
  ...locals.map(() => take(LOCALS)),
];
