import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../base/errors.js";
import { namesIn } from "../base/folder.js";
import { didYouMean } from "../base/suggest.js";
import { MEBIBYTE, readText } from "../base/text.js";
import type { Level } from "../base/vocabulary.js";
import { readPlan } from "../plan/read.js";
import { NAME } from "../plan/schema.js";
import { PATHS, tierPath } from "../study/paths.js";
import { sourceFile } from "./store/layout.js";

export const MOST_SOURCE_BYTES = MEBIBYTE;

export interface Tier {
  name: string;
  /** Undefined for a tier that the plan lacks. */
  levels: Level[] | undefined;
  novel: boolean;
}

function tierNames(root: string): string[] {
  return namesIn(join(root, PATHS.corpus)).filter((name) => statSync(join(root, tierPath(name))).isDirectory());
}

export function checkTierName(root: string, tier: string): void {
  if (!NAME.test(tier)) {
    throw new InputError(`"${tier}" cannot name a tier. Start with a letter, then use letters, digits, dots, - or _.`);
  }
  const twin = tierNames(root).find((name) => name !== tier && name.toLowerCase() === tier.toLowerCase());
  if (twin) throw new InputError(`The tier is spelled "${twin}", not "${tier}".`);
}

/** The named tiers of a study, or all of them. */
export function selectTiers(root: string, names: readonly string[] = []): Tier[] {
  const known = tierNames(root);
  if (known.length === 0) throw new InputError("The corpus is empty. Bring items in with: memfloor corpus add");
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new InputError(`There is no folder ${tierPath(unknown)}. ${didYouMean(unknown, known)}`);
  const planned = existsSync(join(root, PATHS.plan)) ? readPlan(root).tiers : {};
  return known
    .filter((name) => names.length === 0 || names.includes(name))
    .map((name) => ({ name, levels: planned[name]?.levels, novel: planned[name]?.novel ?? false }));
}

/** As messages name it. */
export const itemPath = (tier: string, id: string): string => `${tierPath(tier)}/${sourceFile(id)}`;

export const readSource = (root: string, tier: string, id: string): string =>
  readText(join(root, itemPath(tier, id)), MOST_SOURCE_BYTES);
