import type { NamedThing } from "../../corpus/item.js";

/**
 * A name with its position among the names of its kind, such as the second parameter. A position means the same in
 * every item, which lets the chance line score one item's names against the source of another.
 */
export interface PositionedName {
  kind: NamedThing["kind"];
  /** From 0. */
  position: number;
  name: string;
}

export function withPositions(things: readonly NamedThing[]): PositionedName[] {
  const counts = new Map<NamedThing["kind"], number>();
  return things.map(({ kind, name }) => {
    const position = counts.get(kind) ?? 0;
    counts.set(kind, position + 1);
    return { kind, position, name };
  });
}
