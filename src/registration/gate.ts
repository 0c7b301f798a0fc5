import { join } from "node:path";
import { groupBy } from "../base/collections.js";
import { sha256 } from "../base/digest.js";
import { Refusal } from "../base/errors.js";
import { readIfPresent } from "../base/folder.js";
import { readTierFiles } from "../corpus/store/tier-files.js";
import { manifestPath, PATHS, tierPath } from "../study/paths.js";
import { type Change, changesTo, isBlobOf } from "./git.js";
import { currentRegistration, readHistory } from "./history.js";
import { type Difference, differences, digestsOf, listDifferences, parseManifest } from "./manifest.js";
import type { Registration } from "./record.js";

/** A ledger is not among these. It may be committed while it still grows, so it is checked against its done.json. */
const WRITTEN_ONCE = [
  `${PATHS.amendments}/*.json`,
  `${PATHS.runs}/[0-9]*/*.json`,
  `${PATHS.elsewhere}/*.json`,
  `${PATHS.log}/*-correction.json`,
];

/** Returns the records, oldest first. Refuses unless the working copy is byte for byte what the last one registered. */
export async function passGate(root: string): Promise<Registration[]> {
  const history = await committedHistory(root);
  assertRegistered(root, currentRegistration(history));
  return history;
}

export function assertRegistered(root: string, record: Registration): void {
  const found = unregisteredChanges(root, record);
  if (found.length > 0) {
    throw new Refusal(
      `The study differs from its registration:\n${listDifferences(found)}\n` +
        'Undo that, or register it with: memfloor amend --reason "<why>"',
    );
  }
}

/** Returns the records, oldest first. Refuses if one is not committed or was removed, or if a record or a run was edited. */
export async function committedHistory(root: string): Promise<Registration[]> {
  const changes = await changesTo(root, [PATHS.record, ...WRITTEN_ONCE.map((glob) => `:(glob)${glob}`)]);
  const byPath = groupBy(changes, ({ path }) => path);
  for (const [path, versions] of byPath) assertUntouched(root, path, versions);
  const history = readHistory(root);
  const uncommitted = history.find(({ path }) => !byPath.get(path)?.at(-1)?.blob);
  if (uncommitted) {
    throw new Refusal(
      `${uncommitted.path} is in no commit behind HEAD, so it is not registered. Delete it, then run: memfloor ` +
        (uncommitted.previous ? 'amend --reason "<why>"' : "register"),
    );
  }
  return history;
}

function assertUntouched(root: string, path: string, versions: Change[]): void {
  const restore = `It is never changed or removed. Restore it: git checkout ${versions[0]?.commit.slice(0, 12)} -- ${path}`;
  const content = readIfPresent(join(root, path));
  if (!content) {
    // `run` puts back anything else that is missing.
    if (path.startsWith(`${PATHS.registration}/`)) throw new Refusal(`${path} is missing. ${restore}`);
    return;
  }
  // If two clones each added the file, the merge may have kept either's.
  const firstLater = versions.findIndex(({ status }) => status !== "added");
  const originals = firstLater < 0 ? versions : versions.slice(0, firstLater);
  if (!originals.some(({ blob }) => isBlobOf(blob, content))) {
    throw new Refusal(`${path} has changed since it was committed. ${restore}`);
  }
}

/** Where the plan, the prompts and the sealed tiers differ from a record. */
export function unregisteredChanges(root: string, { files, plan }: Registration): Difference[] {
  const found: Difference[] = [];
  for (const [path, digest] of Object.entries(files)) {
    const content = readIfPresent(join(root, path));
    const tier = Object.keys(plan.tiers).find((name) => manifestPath(name) === path);
    if (!content) found.push({ path, state: "missing" });
    else if (sha256(content) !== digest) found.push({ path, state: "changed" });
    else if (tier) {
      found.push(...differences(parseManifest(tier, content), digestsOf(readTierFiles(root, tier)), tierPath(tier)));
    }
  }
  return found;
}
