import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "../base/atomic-write.js";
import { sha256 } from "../base/digest.js";
import { namesIn, readIfPresent } from "../base/folder.js";
import { appendLog } from "../study/log.js";
import { manifestPath, PATHS, tierPath, timestampPath } from "../study/paths.js";
import { formatStored } from "../study/stored.js";
import { commitPaths } from "./git.js";
import { recordPath } from "./history.js";
import type { Registration, RegistrationRecord } from "./record.js";
import type { WorkingCopy } from "./working-copy.js";

const SUBJECTS = { registration: "Register the plan", amendment: "Amend the registration", seal: "Seal the corpus" };
const ATTRIBUTES = ".gitattributes";
const RAW_FOLDERS = [PATHS.registration, PATHS.corpus, PATHS.runs, PATHS.pilots, PATHS.log, PATHS.analysis];
const ATTRIBUTE_LINES = [...RAW_FOLDERS.map((folder) => `${folder}/**`), PATHS.numbers].map((path) => `/${path} -text`);
/** If two clones made the same run, git must keep one side whole, and not weave the two together. */
const NEVER_MERGED = `/${PATHS.runs}/** -merge`;

/** Keeps git from converting line ends in files that are known by their digests. */
export function pinLineEnds(root: string, scripts: string[] = []): void {
  const existing = readIfPresent(join(root, ATTRIBUTES))?.toString() ?? "";
  const wanted = [...ATTRIBUTE_LINES, NEVER_MERGED, ...scripts.map((path) => `${JSON.stringify(`/${path}`)} -text`)];
  const lacking = wanted.filter((line) => !existing.split(/\r?\n/).includes(line));
  const separator = existing === "" || existing.endsWith("\n") ? "" : "\n";
  if (lacking.length > 0) appendFileSync(join(root, ATTRIBUTES), `${separator}${lacking.join("\n")}\n`);
}

/** Writes each complete tier's manifest, and returns the paths that a commit of the corpus must hold. */
export function prepareCorpusCommit(root: string, copy: WorkingCopy): string[] {
  const scripts = [...copy.files.keys()].filter((path) => !path.startsWith(`${PATHS.registration}/`));
  pinLineEnds(root, scripts);
  const tiers = [...copy.tiers.keys()];
  for (const tier of tiers) writeWhole(join(root, manifestPath(tier)), String(copy.files.get(manifestPath(tier))));
  return [ATTRIBUTES, ...tiers.map(manifestPath), ...tiers.map(tierPath)];
}

/** Registers the working copy as the next record, in one commit. If the commit fails, the record is removed again. */
export async function commitRecord(
  root: string,
  history: readonly Registration[],
  copy: WorkingCopy,
  fields: Pick<RegistrationRecord, "kind" | "reason" | "runs" | "preflight">,
): Promise<Registration> {
  const { kind, reason, runs, preflight } = fields;
  const record: RegistrationRecord = {
    format: copy.pilots ? 2 : 1,
    kind,
    date: new Date().toISOString(),
    reason,
    previous: history.at(-1)?.digest ?? null,
    runs,
    files: copy.digests,
    scripts: copy.scripts,
    pilots: copy.pilots,
    leftOut: copy.leftOut,
    plan: copy.plan,
    preflight,
  };
  const path = recordPath(history.length);
  const content = formatStored(record);
  const digest = sha256(content);
  const written = new Map<string, string | Buffer>([[path, content]]);
  if (copy.plan.timestamp_url) {
    const { requestTimestamp } = await import("./timestamp.js");
    written.set(timestampPath(path), await requestTimestamp(copy.plan.timestamp_url, Buffer.from(content)));
  }
  const corpusPaths = prepareCorpusCommit(root, copy);
  for (const [name, bytes] of written) writeWhole(join(root, name), bytes);
  const entry = appendLog(root, kind, reason, { record: path, digest, runs });
  try {
    const pilots = namesIn(join(root, PATHS.pilots)).length > 0 ? [PATHS.pilots] : [];
    const paths = [...corpusPaths, ...copy.files.keys(), ...written.keys(), PATHS.log, ...pilots];
    await commitPaths(root, paths, `${SUBJECTS[kind]}\n\n${reason}\n\nRecord: ${digest}\n`);
  } catch (error) {
    for (const name of [...written.keys(), entry]) rmSync(join(root, name));
    throw error;
  }
  return { ...record, path, digest };
}
