import { groupBy } from "../../../base/collections.js";
import type { Editor } from "../../../c/editor.js";

/**
 * Ghidra reads the stack canary at 0x28 from a variable that stands for the thread pointer and is never set. Whatever
 * its name, a local that is only declared and read in that way is pointed at a block of constant memory.
 */
export function settleCanary({ tokens, at, wrap }: Editor): void {
  const names = [...tokens.keys()].filter((index) => tokens[index]?.kind === "identifier");
  const isRead = (index: number) =>
    at(index - 3) + at(index - 2) + at(index - 1) === "*)(" &&
    at(index + 1) === "+" &&
    /^(?:0x28|40)[uUlL]*$/.test(at(index + 2));
  const isDeclaration = (index: number) =>
    at(index + 1) === ";" && at(index - 2) !== "extern" && /^(?:\*|(?!return$|goto$)[A-Za-z_]\w*)$/.test(at(index - 1));
  for (const places of groupBy(names, at).values()) {
    if (!places.some(isRead) || !places.every((index) => isRead(index) || isDeclaration(index))) continue;
    for (const index of places.filter(isDeclaration)) wrap(index, index, "", " = (long)mf_thread_block");
  }
}
