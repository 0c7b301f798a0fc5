import type { Item } from "../../corpus/item.js";

/**
 * A name in its slot. Slots mean the same in every item, which lets one item's names meet another's truth: the
 * parameters take the even slots in their order, and the locals the odd ones.
 */
export interface Named {
  slot: number;
  name: string;
}

export function inSlots(parameters: readonly { name: string }[], locals: readonly { name: string }[]): Named[] {
  return [
    ...parameters.map(({ name }, index) => ({ slot: 2 * index, name })),
    ...locals.map(({ name }, index) => ({ slot: 2 * index + 1, name })),
  ];
}

/** The source's names, in the order of `Item.variables`. */
export function truthOf({ variables }: Item): Named[] {
  const ofKind = (wanted: string) => variables.filter(({ kind }) => kind === wanted);
  return inSlots(ofKind("parameter"), ofKind("local"));
}
