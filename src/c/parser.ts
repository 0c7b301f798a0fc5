import { readFileSync } from "node:fs";
import type { Node } from "web-tree-sitter";
import { present } from "../base/collections.js";
import { packagePath } from "../base/locations.js";

export type SyntaxNode = Node;

// The query gives us our own instance of the module. It keeps its memory in a global, so a program that started the
// same instance at the same moment would replace that memory under our parser.
const { Language, Parser }: typeof import("web-tree-sitter") = await import(
  `${import.meta.resolve("web-tree-sitter")}?memfloor`
);
await Parser.init();
const parser = new Parser().setLanguage(await Language.load(readFileSync(packagePath("dist/tree-sitter-c.wasm"))));

/** Parses with tree-sitter's C grammar. The tree lives in WASM memory and is freed on return, so keep no node. */
export function withSyntaxTree<T>(code: string, read: (root: SyntaxNode) => T): T {
  const tree = present(parser.parse(code), "a syntax tree");
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}
