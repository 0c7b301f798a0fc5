import { readReply } from "../c/reply/reply.js";
import { codeTokens, renameIdentifiers } from "../c/tokens.js";
import type { Item, View } from "../corpus/item.js";

/** A text's keywords and brackets, with every name, constant and operator blanked. */
function shapeOf(code: string): string {
  const shapes = codeTokens(code).map(({ kind, text }) =>
    kind === "keyword" || /^[()[\]{};,]$/.test(text) ? text : "_",
  );
  return shapes.join(" ");
}

/** The item's function as its author wrote it. With no source, the decompiler's text under the author's names. */
function rememberedCode({ source, target, variables }: Item, { text, name, sites }: View): string {
  const written = source === undefined ? undefined : readReply(source, { name: target });
  if (written?.kind === "function") return written.code;
  const names = Object.entries(sites ?? {}).map(([made, at]): [string, string] => [made, variables[at]?.name ?? made]);
  return renameIdentifiers(text, new Map([[name, target], ...names]));
}

/**
 * The control that twins must catch. It knows `items` by the shape of their text, and answers with what it remembers,
 * without reading a name, a constant or an operator. It gives back any other input as it is.
 */
export function memoriserOf(items: readonly Item[]): (code: string) => string {
  const memory = new Map(
    items.flatMap((item) => Object.values(item.levels).map((view) => [shapeOf(view.text), { item, view }] as const)),
  );
  return (code) => {
    const known = memory.get(shapeOf(code));
    return known ? rememberedCode(known.item, known.view) : code;
  };
}
