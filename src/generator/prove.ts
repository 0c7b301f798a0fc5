import { existsSync } from "node:fs";
import { join } from "node:path";
import { sha256, shortDigest } from "../base/digest.js";
import { InputError, Refusal } from "../base/errors.js";
import { type Progress, silent } from "../base/progress.js";
import { MEBIBYTE, readText } from "../base/text.js";
import { checkTierName, itemIds, readSource } from "../corpus/store/folder.js";
import { itemPath, ORIGIN_FILE } from "../corpus/store/layout.js";
import { tierPath } from "../study/paths.js";
import { parseStored } from "../study/stored.js";
import { GENERATOR_VERSION } from "./items.js";
import { itemsFrom, originSchema } from "./origin.js";
import { readSalt, saltPath } from "./salt.js";

export interface ProofOptions {
  tier: string;
  /** The digests of the study's registration and its amendments. */
  registrations: readonly string[];
  /** A revealed salt. Default: the study's private one. */
  salt?: string;
  progress?: Progress;
}

export interface Proof {
  tier: string;
  count: number;
  registration: string;
}

const MAX_ORIGIN_BYTES = 32 * MEBIBYTE;

/** Generates a tier again, in memory, and refuses unless its sources are exactly those. */
export function proveTier(root: string, { tier, registrations, progress = silent, ...given }: ProofOptions): Proof {
  checkTierName(root, tier);
  const path = `${tierPath(tier)}/${ORIGIN_FILE}`;
  if (!existsSync(join(root, path)))
    throw new InputError(`${path} does not exist, so ${tier} is not a generated tier.`);
  const origin = parseStored(originSchema, readText(join(root, path), MAX_ORIGIN_BYTES), path);
  const { generator, registration, count } = origin;
  if (generator !== GENERATOR_VERSION) {
    throw new InputError(
      `${path} is from generator ${generator}, and this is ${GENERATOR_VERSION}. Use the memfloor that made it.`,
    );
  }
  if (!registrations.includes(registration)) {
    throw new Refusal(`${path} names the registration ${shortDigest(registration)}, which this study does not hold.`);
  }
  const salt = given.salt?.trim().toLowerCase() ?? readSalt(root, tier);
  if (salt === undefined) throw new InputError(`${saltPath(tier)} does not exist. Give the revealed salt with --salt.`);
  if (sha256(salt) !== origin.salt_sha256) throw new Refusal(`That salt does not have the hash that ${path} records.`);
  const found = new Map(itemIds(root, tier).map((id) => [id, readSource(root, tier, id)]));
  if (found.size !== count)
    throw new Refusal(`${tierPath(tier)} holds ${found.size} items, and ${count} were generated.`);
  const differing = itemsFrom(origin, salt, progress).filter(({ id, source }) => found.get(id) !== source);
  if (differing[0]) {
    throw new Refusal(
      `${differing.length} of ${count} items are missing or not as generated, the first being ${itemPath(tier, differing[0].id)}.`,
    );
  }
  return { tier, count, registration };
}
