import { readFileSync } from "node:fs";
import { Language, type Node, Parser } from "web-tree-sitter";
import { present } from "../base/collections.js";
import { packagePath } from "../base/locations.js";

export type SyntaxNode = Node;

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
