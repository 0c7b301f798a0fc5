import { groupBy } from "../../../base/collections.js";
import type { Editor } from "../../../c/editor.js";

/**
 * Ghidra reads the stack canary as `*(long *)(in_FS_OFFSET + 0x28)`, and never sets that variable. This points it at a
 * block of zeros. It is found by its use, not its name: a local that is declared, and then only read in this way.
 */
export function initialiseCanary({ tokens, at, wrap }: Editor): void {
  const names = [...tokens.keys()].filter((index) => tokens[index]?.kind === "identifier");
  const isRead = (index: number): boolean =>
    at(index - 3) + at(index - 2) + at(index - 1) === "*)(" &&
    at(index + 1) === "+" &&
    /^(?:0x28|40)[uUlL]*$/.test(at(index + 2));
  const isDeclaration = (index: number): boolean =>
    at(index + 1) === ";" && at(index - 2) !== "extern" && /^(?:\*|(?!return$|goto$)[A-Za-z_]\w*)$/.test(at(index - 1));
  for (const places of groupBy(names, at).values()) {
    if (!places.some(isRead) || !places.every((index) => isRead(index) || isDeclaration(index))) continue;
    for (const index of places.filter(isDeclaration)) wrap(index, index, "", " = (long)mf_thread_block");
  }
}
