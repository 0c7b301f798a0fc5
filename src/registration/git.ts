import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { SimpleGit } from "simple-git";
import { withoutSecrets } from "../base/environment.js";
import { InputError, MemfloorError, messageOf, Refusal, ToolError } from "../base/errors.js";

/** These say who commits and where git's settings are. Any other GIT_ variable could point git at another repository. */
const PASSED_ON =
  /^GIT_((AUTHOR|COMMITTER)_(NAME|EMAIL|DATE)|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|CEILING_DIRECTORIES|EXEC_PATH)$/;
const WITHHELD = /^GIT_|EDITOR|VISUAL|PAGER|ASKPASS|^PREFIX$/i;

/** Runs git in `root` without hooks, because a hook that reformats files would change the bytes being registered. */
async function withGit<T>(root: string, task: (git: SimpleGit) => Promise<T>, input?: string): Promise<T> {
  const variables = Object.entries(withoutSecrets()).filter(([name]) => PASSED_ON.test(name) || !WITHHELD.test(name));
  const { simpleGit } = await import("simple-git");
  const git = simpleGit({
    baseDir: root,
    allowEnvironment: variables.map(([name]) => name),
    allowConfig: ["core.fsmonitor", "core.hooksPath"],
    config: ["core.fsmonitor=false", "core.hooksPath=/dev/null"],
    completion: { onClose: true, onExit: false },
    input: () => input,
    // A git that was killed prints nothing, and simple-git would take that for an empty result.
    errors: (error, { exitCode }) => error ?? (exitCode === 0 ? undefined : Buffer.from("it was stopped.")),
  }).env({ ...Object.fromEntries(variables), LC_ALL: "C" });
  try {
    return await task(git);
  } catch (error) {
    throw toMemfloorError(root, error);
  }
}

function toMemfloorError(root: string, error: unknown): MemfloorError {
  if (error instanceof MemfloorError) return error;
  const message = messageOf(error).trim();
  if (/spawn git ENOENT/.test(message)) return new ToolError("git is not installed, and a study needs it.");
  if (/not a git repository/.test(message)) {
    return new NoHistory(`${root} is not in a git repository. Clone the study, or start one there with: git init`);
  }
  if (/identity unknown|empty ident|auto-detect/i.test(message)) return new NoIdentity();
  return new ToolError(`git failed: ${message}`);
}

/** The study is in no git repository, or in a shallow clone. */
export class NoHistory extends Refusal {}

/** Git does not know who the user is, and so cannot commit. */
export class NoIdentity extends InputError {
  constructor() {
    super(
      "git has no user name or email here, so nothing can be committed. Set them, then run this command again:\n" +
        '  git config --global user.name "Your Name"\n  git config --global user.email you@example.org',
    );
  }
}

export async function git(root: string, ...args: string[]): Promise<string> {
  return withGit(root, (client) => client.raw(args));
}

/** Fails now, before anything is written or paid for, if a later commit would. */
export async function assertCanCommit(root: string): Promise<void> {
  await Promise.all([
    git(root, "rev-parse", "--git-dir"),
    git(root, "var", "GIT_AUTHOR_IDENT"),
    git(root, "var", "GIT_COMMITTER_IDENT"),
  ]);
}

/**
 * Commits these paths and no others, whatever else is staged. They are added even if ignored, as `runs/` often is.
 * Hidden files inside them, such as locks, are left out.
 */
export async function commitPaths(root: string, paths: string[], message: string): Promise<void> {
  const pathspec = ["--", ...paths, ":(exclude,glob)*/**/.*", ":(exclude,glob)*/**/.*/**"];
  await git(root, "add", "--verbose", "--force", "--all", ...pathspec);
  if (await git(root, "diff", "--cached", "--name-only", ...pathspec)) {
    await withGit(root, (client) => client.raw(["commit", "--only", "--file=-", ...pathspec]), message);
  }
}

/** What one commit did to one path. */
export interface Change {
  commit: string;
  path: string;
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
    if (blob && path) changes.push({ commit, path, blob: status === "D" ? null : blob });
  }
  return changes;
}

/** Every change to these paths among the ancestors of HEAD. A commit's changes come after those of its ancestors. */
export function changesTo(root: string, paths: string[]): Promise<Change[]> {
  return logChanges(root, ["--relative", "HEAD"], paths);
}

/** Every change to these paths on any branch, and in commits that only the reflog still reaches. */
export function changesAnywhere(root: string, paths: string[]): Promise<Change[]> {
  return logChanges(root, ["--relative", "--all", "--reflog"], paths);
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
  const output: Buffer = await withGit(root, (client) => client.binaryCatFile(["--batch"]), `${names.join("\n")}\n`);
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
