import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { writeWhole } from "../../base/atomic-write.js";
import { unique } from "../../base/collections.js";
import { readIfPresent } from "../../base/folder.js";
import { changesAnywhere, readObjects } from "../../registration/git.js";
import { git } from "../../registration/git-process.js";
import { PATHS } from "../../study/paths.js";
import { formatStored, parseStored } from "../../study/stored.js";
import { keepRun } from "./kept-runs.js";
import { keepRecord } from "./vault.js";

const seenSchema = z.object({ format: z.literal(1), commits: z.array(z.string()) });

/**
 * Takes into the vault the records and runs of every commit that git still knows, on any branch or in the reflog. This
 * is how it learns of runs that were fetched from other clones, or that release 0.1.0 made. Each commit is read once.
 */
export async function keepFromGit(root: string, vault: string): Promise<void> {
  const seenPath = join(vault, "seen.json");
  const stored = readIfPresent(seenPath)?.toString();
  const seen = new Set(stored === undefined ? [] : parseStored(seenSchema, stored, seenPath).commits);
  const all = await changesAnywhere(root, [PATHS.record, PATHS.amendments, `:(glob)${PATHS.runs}/[0-9]*/*.json*`]);
  const changes = all.filter(({ commit, blob }) => blob !== null && !seen.has(commit));
  if (changes.length === 0) return;

  const ofRuns = changes.filter(({ path }) => path.startsWith(`${PATHS.runs}/`));
  const records = changes.flatMap(({ path, blob }) => (path.startsWith(`${PATHS.runs}/`) ? [] : (blob ?? [])));
  for (const content of await readObjects(root, records)) if (content) keepRecord(vault, content);
  for (const tree of unique(ofRuns.map(({ commit, path }) => `${commit}:./${dirname(path)}`))) {
    await keepCommittedRun(root, vault, tree);
  }
  const commits = unique([...seen, ...changes.map(({ commit }) => commit)]);
  writeWhole(seenPath, formatStored({ format: 1, commits }));
}

/** `tree` is a run's folder in a commit, as `<commit>:./runs/<id>`. */
async function keepCommittedRun(root: string, vault: string, tree: string): Promise<void> {
  const listed = await git(root, "ls-tree", "--full-tree", "--name-only", "-z", tree);
  const names = listed.split("\0").filter((name) => /^[\w-]+\.jsonl?$/.test(name));
  const contents = await readObjects(
    root,
    names.map((name) => `${tree}/${name}`),
  );
  const folder = mkdtempSync(join(vault, ".checkout-"));
  try {
    for (const [index, name] of names.entries()) writeFileSync(join(folder, name), contents[index] ?? "");
    keepRun(vault, folder, basename(tree));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
