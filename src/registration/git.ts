import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, Refusal } from "../base/errors.js";
import { escapeControls } from "../base/text.js";
import { git, gitBytes, NoHistory, unfinishedOperation } from "./git-process.js";

/** Fails now, before anything is written or paid for, if git would not know who commits. */
export async function assertIdentity(root: string): Promise<void> {
  await Promise.all([git(root, "var", "GIT_AUTHOR_IDENT"), git(root, "var", "GIT_COMMITTER_IDENT")]);
}

/** Refuses while a merge or the like waits for the user, because a commit now would become part of it. */
export function assertNoOperation(root: string): void {
  const operation = unfinishedOperation(root);
  if (operation) throw new Refusal(`A git ${operation} is under way here. Finish or abort it, then run this again.`);
}

/** Hidden files inside a folder, such as locks, are never committed. */
const pathspecOf = (paths: string[]): string[] => [
  "--",
  ...paths.map((path) => `:(literal)${path}`),
  ":(exclude,glob)*/**/.*",
  ":(exclude,glob)*/**/.*/**",
];

const splitAtNul = (output: string): string[] => output.split("\0").filter(Boolean);

/** The files under `folder` that are not as HEAD has them, ignored ones too. */
export async function uncommittedPaths(root: string, folder: string): Promise<string[]> {
  const outputs = await Promise.all([
    git(root, "diff", "--name-only", "--no-renames", "--relative", "-z", "HEAD", ...pathspecOf([folder])),
    git(root, "ls-files", "--others", "-z", ...pathspecOf([folder])),
  ]);
  return outputs.flatMap(splitAtNul);
}

/**
 * Commits these paths and no others, even if they are ignored, as `runs/` often is. Whatever else is staged stays
 * staged. If the commit fails, the index is as it was.
 */
export async function commitPaths(root: string, paths: string[], message: string): Promise<void> {
  const untracked = await git(root, "ls-files", "--others", "-z", ...pathspecOf(paths));
  const updateIndex = (how: string): Promise<Buffer> =>
    gitBytes(root, ["update-index", how, "-z", "--stdin"], untracked);
  if (untracked) await updateIndex("--add");
  try {
    await gitBytes(root, ["commit", "--only", "--file=-", ...pathspecOf(paths)], escapeControls(message));
  } catch (error) {
    if (/nothing (added )?to commit|no changes added to commit/.test(messageOf(error))) return;
    if (untracked) await updateIndex("--force-remove").catch(() => undefined);
    throw error;
  }
}

/** What one commit did to one path. */
export interface Change {
  commit: string;
  path: string;
  status: "added" | "changed" | "deleted";
  /** Git's id of the new content, or null where the commit deleted the path. */
  blob: string | null;
}

async function logChanges(root: string, scope: string[], paths: string[]): Promise<Change[]> {
  const [shallow, log] = await Promise.all([
    git(root, "rev-parse", "--is-shallow-repository"),
    git(
      root,
      ...["log", "--topo-order", "--reverse", "--root", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-follow"],
      ...["--no-show-signature", "--no-color", "--format=%H", "--ignore-missing", ...scope, "--", ...paths],
    ),
  ]);
  if (shallow.trim() === "true") {
    throw new NoHistory(
      "This is a shallow clone, which hides the order of registration and runs. Fetch the history: git fetch --unshallow",
    );
  }
  const changes: Change[] = [];
  let commit = "";
  for (const [, blob, status, path, id = commit] of log.matchAll(/:\d+ \d+ \w+ (\w+) (\w+)\0([^\0]*)\0|(\w+)\0/g)) {
    commit = id;
    if (!blob || !path) continue;
    if (status === "D") changes.push({ commit, path, status: "deleted", blob: null });
    else changes.push({ commit, path, status: status === "A" ? "added" : "changed", blob });
  }
  return changes;
}

/** Every change to these paths among the ancestors of HEAD. A commit's changes come after those of its ancestors. */
export function changesTo(root: string, paths: string[]): Promise<Change[]> {
  return logChanges(root, ["--relative", "HEAD"], paths);
}

/** Every change to these paths on any branch, and in commits that only the reflog still reaches. */
export function changesAnywhere(root: string, paths: string[]): Promise<Change[]> {
  return logChanges(root, ["--relative", "--all", "--reflog", "--full-history"], paths);
}

/**
 * Returns a function that finds the commit which first held a file with its present content, even if the study has
 * been moved since. `globs` must cover the files that will be asked for. The paths found start at the repository's top.
 */
export async function originFinder(root: string, globs: string[]): Promise<(path: string) => Change | undefined> {
  const changes = await logChanges(
    root,
    ["--no-relative", "HEAD"],
    globs.map((glob) => `:(top,glob)**/${glob}`),
  );
  return (path) => {
    const content = readFileSync(join(root, path));
    return changes.find((change) => change.path.endsWith(path) && isBlobOf(change.blob, content));
  };
}

/** Whether git's id `blob` stands for exactly these bytes. */
export function isBlobOf(blob: string | null, content: Buffer): boolean {
  const object = Buffer.concat([Buffer.from(`blob ${content.length}\0`), content]);
  return blob === hash(blob?.length === 64 ? "sha256" : "sha1", object);
}

/** The content of each object, named by id or as `<commit>:<path>`; undefined where there is none. */
export async function readObjects(root: string, names: string[]): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return [];
  const output = await gitBytes(root, ["cat-file", "--batch"], `${names.join("\n")}\n`);
  let offset = 0;
  return names.map(() => {
    const headerEnd = output.indexOf("\n", offset);
    const size = /^\w+ blob (\d+)$/.exec(output.toString("utf8", offset, headerEnd))?.[1];
    offset = headerEnd + 1 + (size === undefined ? 0 : Number(size) + 1);
    return size === undefined ? undefined : output.subarray(headerEnd + 1, offset - 1);
  });
}

/** Whether `earlier` is an ancestor of `later`, and not the same commit. */
export async function precedes(root: string, earlier: string, later: string): Promise<boolean> {
  return earlier !== later && (await git(root, "rev-list", "--count", `${later}..${earlier}`)).trim() === "0";
}
