/**
 * The vault keeps a copy of all that a study has ever recorded, paid for or computed. It lies in git's common
 * directory, which no command on the working tree, the index or the refs touches, and which all worktrees share.
 * docs/formats.md describes its files.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { writeWhole } from "../../base/atomic-write.js";
import { sha256, shortDigest } from "../../base/digest.js";
import { MemfloorError } from "../../base/errors.js";
import { namesIn, readIfPresent } from "../../base/folder.js";
import { parseJson } from "../../base/json.js";
import { withLock } from "../../base/lock.js";
import { repositoryOf } from "../../registration/git-process.js";
import { type RegistrationRecord, recordSchema } from "../../registration/record.js";
import { PATHS } from "../../study/paths.js";
import { formatStored, readStored } from "../../study/stored.js";

const STUDY_FILE = "study.json";
const studySchema = z.object({ format: z.literal(1), path: z.string() });

const recordFile = (vault: string, digest: string): string => join(vault, "records", `${digest}.json`);

/**
 * A study is known by its first record, so that it may be moved, or else by its place in the repository, so that
 * registering afresh does not make it a new one.
 */
function locate(root: string): { vault: string; path: string } {
  const { commonDir, prefix: path } = repositoryOf(root);
  const home = join(commonDir, "memfloor");
  const vaults = namesIn(home)
    .map((name) => join(home, name))
    .filter((vault) => existsSync(join(vault, STUDY_FILE)));
  const record = readIfPresent(join(root, PATHS.record));
  let vault =
    vaults.find((each) => record && existsSync(recordFile(each, sha256(record)))) ??
    vaults.find((each) => readStored(studySchema, join(each, STUDY_FILE)).path === path);
  // Two processes that both find no vault must choose the same folder, since the lock is in it.
  for (let attempt = 0; vault === undefined; attempt++) {
    const fresh = join(home, shortDigest(sha256(`${attempt} ${path}`)));
    if (!vaults.includes(fresh)) vault = fresh;
  }
  return { vault, path };
}

/** The folder of a study's vault, which need not exist yet. Undefined where git or the repository is missing. */
export function findVault(root: string): string | undefined {
  try {
    return locate(root).vault;
  } catch (error) {
    if (error instanceof MemfloorError) return undefined;
    throw error;
  }
}

/** The folder of a study's vault, ready to be written to. */
export function openVault(root: string): string {
  const { vault, path } = locate(root);
  writeWhole(join(vault, STUDY_FILE), formatStored({ format: 1, path }));
  return vault;
}

/** Does `work` as the study's one writer, among all the worktrees of its repository. */
export async function withVault<T>(root: string, work: (vault: string) => Promise<T>): Promise<T> {
  const vault = openVault(root);
  return withLock(join(vault, "lock"), () => work(vault));
}

export function keepRecord(vault: string, content: Buffer): void {
  writeWhole(recordFile(vault, sha256(content)), content);
}

/** Any record that the repository has held, whether or not it is behind HEAD. Undefined if it is unknown or unreadable. */
export function keptRecord(vault: string | undefined, digest: string | null): RegistrationRecord | undefined {
  const content = vault && digest && /^\w+$/.test(digest) ? readIfPresent(recordFile(vault, digest)) : undefined;
  return content && recordSchema.safeParse(parseJson(content.toString())).data;
}

/** The digest of a record and of each one before it, as far as the vault knows them. */
export function recordsUpTo(vault: string | undefined, digest: string): string[] {
  const previous = keptRecord(vault, digest)?.previous;
  return previous ? [...recordsUpTo(vault, previous), digest] : [digest];
}
