import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { writeWholeFolder } from "../base/atomic-write.js";
import { sha256 } from "../base/digest.js";
import { InputError, Refusal } from "../base/errors.js";
import { type Progress, silent } from "../base/progress.js";
import type { Difficulty } from "../corpus/item.js";
import { describeItem } from "../corpus/source/describe.js";
import { type MeasureMatch, matchDifficulty } from "../corpus/source/match.js";
import { checkTierName, findTiers, itemIds, readSource, workingCopyOf } from "../corpus/store/folder.js";
import { itemPath, ORIGIN_FILE, SYNONYMS, sourceFile } from "../corpus/store/layout.js";
import { formatRecord, readStoredItem } from "../corpus/store/record.js";
import { readUntestedItem } from "../corpus/store/untested.js";
import { tierPath } from "../study/paths.js";
import { GENERATOR_VERSION, type GeneratedItem } from "./items.js";
import { itemsFrom, MAX_ITEMS, MIN_REFERENCE_ITEMS, type Origin } from "./origin.js";
import { readOrDrawSalt } from "./salt.js";

export interface GenerateOptions {
  tier: string;
  count: number;
  /** The tier whose difficulty is followed. */
  like: string;
  /** The digest of the registration in force. */
  registration: string;
  /** Keep the items even if some measure separates them from the reference. */
  allowUnmatched?: boolean;
  progress?: Progress;
}

export interface GeneratedTier extends Omit<Origin, "format" | "reference"> {
  tier: string;
  match: MeasureMatch[];
}

function readReference(root: string, like: string): Difficulty[] {
  findTiers(root, [like]); // Refuses a tier that does not exist.
  const measured = itemIds(root, like).flatMap((id) => {
    const read = workingCopyOf(root, like);
    const untested = readUntestedItem(read, like, id);
    if (untested) return untested.difficulty ?? [];
    const source = readSource(root, like, id);
    return (readStoredItem(read, like, id, source) ?? describeItem(source, id, itemPath(like, id))).difficulty;
  });
  if (measured.length < MIN_REFERENCE_ITEMS) {
    throw new InputError(
      `${tierPath(like)} needs at least ${MIN_REFERENCE_ITEMS} items with source to be matched. Name another with --like.`,
    );
  }
  return measured;
}

function formatSynonyms(items: GeneratedItem[]): string {
  const synonyms = { format: 1, items: new Map(items.map(({ id, synonyms }) => [id, synonyms])) };
  return `# Each variable's synonym is another of the generator's names for its role.\n${stringify(synonyms, { aliasDuplicateObjects: false })}`;
}

function refuseUnmatched(like: string, match: MeasureMatch[]): void {
  const lines = match
    .filter(({ matched }) => !matched)
    .map(
      ({ measure, reference, tier, overlap, p }) =>
        `  ${measure}: mean ${tier.mean.toFixed(1)} against ${reference.mean.toFixed(1)}, overlap ${overlap.toFixed(2)}, p ${p.toFixed(3)}`,
    );
  if (lines.length === 0) return;
  throw new Refusal(
    `The generated items do not match ${like}, so none was written:\n${lines.join("\n")}\n` +
      "Name another tier with --like, or keep them with --allow-unmatched.",
  );
}

/** Writes a new tier of generated items, with a record from which its salt can later prove them. */
export function generateTier(root: string, options: GenerateOptions): GeneratedTier {
  const { tier, count, like, registration, progress = silent } = options;
  checkTierName(root, tier);
  if (!Number.isInteger(count) || count < 1 || count > MAX_ITEMS) {
    throw new InputError(`The number of items must be a whole number from 1 to ${MAX_ITEMS}.`);
  }
  const folder = join(root, tierPath(tier));
  if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw new Refusal(`${tierPath(tier)} already exists, and is never replaced. Give the new tier another name.`);
  }
  const reference = readReference(root, like);
  const salt = readOrDrawSalt(root, tier);
  const facts = { generator: GENERATOR_VERSION, registration, salt_sha256: sha256(salt), count, like };
  const origin: Origin = { format: 1, ...facts, reference };
  const items = itemsFrom(origin, salt, progress);
  const difficulties = items.map(({ difficulty }) => difficulty);
  const match = matchDifficulty(reference, difficulties);
  if (!options.allowUnmatched) refuseUnmatched(like, match);
  const files = {
    ...Object.fromEntries(items.map(({ id, source }) => [sourceFile(id), source])),
    [SYNONYMS]: formatSynonyms(items),
    [ORIGIN_FILE]: `${formatRecord(origin)}\n`,
  };
  writeWholeFolder(folder, files, { fsync: false });
  return { tier, ...facts, match };
}
