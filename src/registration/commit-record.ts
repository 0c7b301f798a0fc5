import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "../base/atomic-write.js";
import { sha256 } from "../base/digest.js";
import { readIfPresent } from "../base/folder.js";
import { appendLog } from "../study/log.js";
import { manifestPath, PATHS, tierPath } from "../study/paths.js";
import { formatStored } from "../study/stored.js";
import type { Draft } from "./draft.js";
import { commitPaths, git } from "./git.js";
import { recordPath } from "./history.js";
import { digestsOf } from "./manifest.js";
import type { Registration, RegistrationRecord } from "./record.js";

const ATTRIBUTES = ".gitattributes";
const RAW_FOLDERS = [PATHS.registration, PATHS.corpus, PATHS.runs, PATHS.log, PATHS.analysis];
const RAW_BYTES = [...RAW_FOLDERS.map((folder) => `${folder}/**`), PATHS.numbers].map((path) => `/${path} -text`);

/** Keeps git from converting line ends in files that are known by their digests. */
export function pinLineEnds(root: string): void {
  const existing = readIfPresent(join(root, ATTRIBUTES))?.toString() ?? "";
  const lacking = RAW_BYTES.filter((line) => !existing.split(/\r?\n/).includes(line));
  const separator = existing === "" || existing.endsWith("\n") ? "" : "\n";
  if (lacking.length > 0) appendFileSync(join(root, ATTRIBUTES), `${separator}${lacking.join("\n")}\n`);
}

/** Writes each complete tier's manifest, and gives the paths that a commit of the draft's corpus needs. */
export function writeManifests(root: string, draft: Draft): string[] {
  pinLineEnds(root);
  const tiers = [...draft.tiers.keys()];
  for (const tier of tiers) writeWhole(join(root, manifestPath(tier)), String(draft.files.get(manifestPath(tier))));
  return [ATTRIBUTES, ...tiers.map(manifestPath), ...tiers.map(tierPath)];
}

/** Adds the draft to the chain, in one commit. If the commit fails, the chain is as it was. */
export async function commitRecord(
  root: string,
  history: readonly Registration[],
  draft: Draft,
  fields: Pick<RegistrationRecord, "kind" | "reason" | "runs" | "preflight">,
): Promise<Registration> {
  const { kind, reason, runs, preflight } = fields;
  const record: RegistrationRecord = {
    format: 1,
    kind,
    date: new Date().toISOString(),
    reason,
    previous: history.at(-1)?.digest ?? null,
    runs,
    files: digestsOf(draft.files),
    plan: draft.plan,
    preflight,
  };
  const path = recordPath(history.length);
  const content = formatStored(record);
  const digest = sha256(content);
  const corpusPaths = writeManifests(root, draft);
  writeWhole(join(root, path), content);
  const entry = appendLog(root, kind, reason, { record: path, digest, runs });
  const subject = { registration: "Register the plan", amendment: "Amend the registration", seal: "Seal the corpus" }[
    kind
  ];
  try {
    const paths = [...corpusPaths, ...draft.files.keys(), path, PATHS.log];
    await commitPaths(root, paths, `${subject}\n\n${reason}\n\nRecord: ${digest}\n`);
  } catch (error) {
    for (const written of [path, entry]) rmSync(join(root, written));
    await git(root, "rm", "--cached", "--ignore-unmatch", "--", path, entry).catch(() => undefined);
    throw error;
  }
  return { ...record, path, digest };
}
