import { existsSync, readFileSync } from "node:fs";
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

/** Returns the records, oldest first. Refuses unless the working copy is byte for byte what the last one registered. */
export async function passGate(root: string): Promise<Registration[]> {
  const history = await committedHistory(root);
  const found = unregisteredChanges(root, currentRegistration(history));
  if (found.length > 0) {
    throw new Refusal(
      `The study differs from its registration:\n${listDifferences(found)}\n` +
        'Undo that, or register it with: memfloor amend --reason "<why>"',
    );
  }
  return history;
}

/** Returns the records, oldest first. Refuses if one is not committed, or if a record or a run was edited or removed. */
export async function committedHistory(root: string): Promise<Registration[]> {
  const changes = await changesTo(root, [PATHS.record, PATHS.amendments, `:(glob)${PATHS.runs}/[0-9]*/*.json*`]);
  const byPath = groupBy(changes, ({ path }) => path);
  for (const [path, versions] of byPath) {
    if (/\.jsonl?$/.test(path)) assertUntouched(root, path, versions);
  }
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

function assertUntouched(root: string, path: string, [first]: Change[]): void {
  const restore = `Records and runs are never changed or removed. Restore it: git checkout ${first?.commit.slice(0, 12)} --`;
  if (!existsSync(join(root, path))) {
    throw new Refusal(`${path} is missing. ${restore} ${path.replace(/\/run\.json$/, "")}`);
  }
  // A .jsonl file may have been committed while it was still growing, so it is checked against done.json instead.
  if (path.endsWith(".json") && !isBlobOf(first?.blob ?? null, readFileSync(join(root, path)))) {
    throw new Refusal(`${path} has changed since it was committed. ${restore} ${path}`);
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
