import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { InputError } from "../base/errors.js";
import { parseJson } from "../base/json.js";
import { MEBIBYTE, readText } from "../base/text.js";
import { PATHS } from "../study/paths.js";
import { formatStored } from "../study/stored.js";

const saltSchema = z.object({ format: z.literal(1), salt: z.string().regex(/^[0-9a-f]{64}$/) });

/** Each tier has its own salt, so that revealing one gives away no other. */
export const saltPath = (tier: string): string => `${PATHS.private}/salts/${tier}.json`;

export function readSalt(root: string, tier: string): string | undefined {
  const path = join(root, saltPath(tier));
  if (!existsSync(path)) return undefined;
  const { data } = saltSchema.safeParse(parseJson(readText(path, MEBIBYTE)));
  if (!data) throw new InputError(`${path} is damaged. Restore it from your own copy: git does not hold it.`);
  return data.salt;
}

/** The tier's salt, which is drawn once and then kept: generating again gives the same items. */
export function readOrDrawSalt(root: string, tier: string): string {
  const kept = readSalt(root, tier);
  if (kept) return kept;
  const path = join(root, saltPath(tier));
  const salt = randomBytes(32).toString("hex");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(join(dirname(path), ".gitignore"), "*\n");
  writeFileSync(path, formatStored({ format: 1, salt }), { flag: "wx", mode: 0o600, flush: true });
  return salt;
}
