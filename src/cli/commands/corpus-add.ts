import { resolve } from "node:path";
import { addItems, readItemFile } from "../../corpus/add.js";
import { findStudy } from "../../study/paths.js";
import type { Context, Output } from "../context.js";

export default function corpusAdd(
  { cwd }: Context,
  { tier, target, replace }: { tier: string; target?: string; replace?: boolean },
  files: string[],
): Output {
  const root = findStudy(cwd);
  const items = files.map((file) => readItemFile(resolve(cwd, file), target));
  const { added, unchanged } = addItems(root, tier, items, replace);
  const text = `${tier}: ${added.length} added, ${unchanged.length} already there. Next: memfloor corpus build`;
  return { json: { tier, added, unchanged }, text };
}
