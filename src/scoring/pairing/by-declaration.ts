import type { CallToPair, Slot } from "./slot.js";

/** The paper's pairing: parameters with parameters and locals with locals, by position, up to the shorter list. */
export function pairByDeclaration({ item, answer: { target } }: Pick<CallToPair, "item" | "answer">): Slot[] {
  const remaining = { parameter: target.parameters.values(), local: target.locals.values() };
  return item.variables.flatMap(({ kind }, variable) => {
    const declared = kind === "parameter" || kind === "local" ? remaining[kind].next().value : undefined;
    return declared ? { variable, name: declared.name || null } : [];
  });
}
