import type { CFunction } from "../c/functions.js";
import type { Definition } from "../c/outline.js";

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
