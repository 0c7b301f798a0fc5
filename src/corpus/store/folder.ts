// Which tiers and items a study's working copy holds.
import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { namesIn, readIfPresent } from "../../base/folder.js";
import { didYouMean } from "../../base/suggest.js";
import { MEBIBYTE, readText } from "../../base/text.js";
import { NAME } from "../../base/vocabulary.js";
import { PATHS, tierPath } from "../../study/paths.js";
import { DECOMPILED, ITEM_ID, itemPath, untestedFile } from "./layout.js";

export const MOST_SOURCE_BYTES = MEBIBYTE;

function tierNames(root: string): string[] {
  return namesIn(join(root, PATHS.corpus)).filter((name) => statSync(join(root, tierPath(name))).isDirectory());
}

export function checkTierName(root: string, tier: string): void {
  if (!NAME.test(tier)) {
    throw new InputError(`"${tier}" cannot name a tier. Start with a letter, then use letters, digits, dots, - or _.`);
  }
  const otherCase = tierNames(root).find((name) => name !== tier && name.toLowerCase() === tier.toLowerCase());
  if (otherCase) throw new InputError(`The tier is spelled "${otherCase}", not "${tier}".`);
}

/** The tiers with these names, each of which must exist. With no names, every tier. */
export function findTiers(root: string, names: readonly string[] = []): string[] {
  const known = tierNames(root);
  if (known.length === 0) throw new InputError("The corpus is empty. Bring items in with: memfloor corpus add");
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new InputError(`There is no folder ${tierPath(unknown)}. ${didYouMean(unknown, known)}`);
  return known.filter((name) => names.length === 0 || names.includes(name));
}

function refuseLink(path: string): never {
  throw new InputError(`${path} is a symbolic link. A corpus holds only its own files: put a copy in its place.`);
}

/** The names of the plain files in a folder of the study, without hidden ones. */
function filesIn(root: string, folder: string): string[] {
  if (!existsSync(join(root, folder))) return [];
  for (const path of [PATHS.corpus, folder]) if (lstatSync(join(root, path)).isSymbolicLink()) refuseLink(path);
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith("."))
    .filter((entry) => (entry.isSymbolicLink() ? refuseLink(`${folder}/${entry.name}`) : entry.isFile()))
    .map((entry) => entry.name);
}

/** Every file in a tier's folder and in its `decompiled/`, by its path within the tier's folder. */
export const listTier = (root: string, tier: string): string[] => [
  ...filesIn(root, tierPath(tier)),
  ...filesIn(root, `${tierPath(tier)}/${DECOMPILED}`).map((name) => `${DECOMPILED}/${name}`),
];

/** The sorted ids of the items among a tier's files, tested or not. */
export function idsAmong(tier: string, files: Iterable<string>): string[] {
  const idOf = (file: string): string => {
    const id = file.replace(/\.(c|item\.json)$/, "");
    if (ITEM_ID.test(id)) return id;
    throw new InputError(
      `${tierPath(tier)}/${file}: an item's name holds only ASCII letters, digits, - and _, then ".c". ` +
        "Rename it, or bring it in with: memfloor corpus add",
    );
  };
  const items = [...files].filter((file) => /^[^/]+\.(c|item\.json)$/i.test(file));
  if (items.some(isUntested) && !items.every(isUntested)) {
    throw new InputError(
      `${tierPath(tier)} holds both .c items and imported .item.json ones. Give each kind its own tier.`,
    );
  }
  return items.map(idOf).sort();
}

const isUntested = (file: string): boolean => file.endsWith(untestedFile(""));

/** Whether a tier holds items with no self-test. It never holds both kinds, so that all its numbers have one n. */
export const isUntestedTier = (root: string, tier: string): boolean => filesIn(root, tierPath(tier)).some(isUntested);

/** Refuses a tier to which items of this kind cannot be added. */
export function checkTierTakes(root: string, tier: string, kind: "tested" | "untested"): void {
  checkTierName(root, tier);
  if (itemIds(root, tier).length === 0 || isUntestedTier(root, tier) === (kind === "untested")) return;
  const [held, given] = kind === "tested" ? ["without", "with"] : ["with", "without"];
  throw new InputError(`${tierPath(tier)} holds items ${held} self-tests, and these come ${given}. Name another tier.`);
}

export const itemIds = (root: string, tier: string): string[] => idsAmong(tier, filesIn(root, tierPath(tier)));

export const readSource = (root: string, tier: string, id: string): string =>
  readText(join(root, itemPath(tier, id)), MOST_SOURCE_BYTES);

/** Gives a file by its path within a tier's folder, from the working copy or from a commit. */
export type TierFileReader = (file: string) => Buffer | undefined;

export function workingCopyOf(root: string, tier: string): TierFileReader {
  return (file) => readIfPresent(join(root, tierPath(tier), file));
}
