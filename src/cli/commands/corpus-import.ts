import { resolve } from "node:path";
import { type ImportOptions, importItems } from "../../corpus/import.js";
import { findStudy } from "../../study/paths.js";
import type { Context, Output } from "../context.js";
import corpusBuild from "./corpus-build.js";

const STORED_TEXT =
  "The texts are the test set's own. They have no debug information, so these items cannot be paired by site.\n" +
  "They come from binaries that were not stripped: the target is called func0, and its helpers keep their names.";

export default async function corpusImport(
  context: Context,
  { tier, build, sandbox, ...options }: ImportOptions & { tier: string; build: boolean; sandbox: boolean },
  path: string,
): Promise<Output> {
  const imported = importItems(findStudy(context.cwd), tier, resolve(context.cwd, path), options);
  const { added, unchanged, skipped } = imported;
  for (const reason of skipped) context.progress.notice(`Left out: ${reason}`);
  const json = { tier, ...imported, sites: !options.stored };
  const summary = `${tier}: ${added.length} added, ${unchanged.length} already there, ${skipped.length} left out.`;
  if (options.stored) return { json, text: `${summary}\n${STORED_TEXT}` };
  if (!build) return { json, text: `${summary} Next: memfloor corpus build` };
  const built = await corpusBuild(context, { sandbox }, [tier]);
  return { ...built, json: { ...json, build: built.json }, text: `${summary}\n${built.text}` };
}
