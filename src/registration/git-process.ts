import { spawn, spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { InputError, type MemfloorError, Refusal, ToolError } from "../base/errors.js";

/**
 * The only variables that git gets: where programs and settings are, who commits, and how to reach a signing agent. A
 * plan may keep its key under any name, and any other GIT_ variable could point git at another repository.
 */
const PASSED_ON = new RegExp(
  `^(${[
    "PATH|HOME|USER|LOGNAME|EMAIL|TMPDIR|TZ|SUDO_UID|LD_LIBRARY_PATH|DEVELOPER_DIR|XDG_(CONFIG_HOME|RUNTIME_DIR)",
    "GIT_((AUTHOR|COMMITTER)_(NAME|EMAIL|DATE)|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|CEILING_DIRECTORIES|EXEC_PATH)",
    "GNUPGHOME|GPG_TTY|SSH_AUTH_SOCK|TERM|(WAYLAND_)?DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS",
    "SystemRoot|PATHEXT|TEMP|TMP|USERPROFILE|HOMEDRIVE|HOMEPATH|(LOCAL)?APPDATA|ProgramData",
  ].join("|")})$`,
  "i",
);

/** Hooks are off, because one that reformats files would change the bytes being registered. */
const SETTINGS = ["-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", "--no-optional-locks"];

function environment(): NodeJS.ProcessEnv {
  return { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name))), LC_ALL: "C" };
}

/** The study is in no git repository, or in a shallow clone. */
export class NoHistory extends Refusal {
  static outsideRepository(root: string): NoHistory {
    return new NoHistory(`${root} is not in a git repository. Clone the study, or start one there with: git init`);
  }
}

/** Git does not know who the user is, and so cannot commit. */
export class NoIdentity extends InputError {
  constructor() {
    super(
      "git has no user name or email here, so nothing can be committed. Set them, then run this command again:\n" +
        '  git config --global user.name "Your Name"\n  git config --global user.email you@example.org',
    );
  }
}

function failure(root: string, message: string): MemfloorError {
  if (/spawn(Sync)? git ENOENT/.test(message)) return new ToolError("git is not installed, and a study needs it.");
  if (/not a git repository/.test(message)) return NoHistory.outsideRepository(root);
  if (/identity unknown|empty ident|auto-detect/i.test(message)) return new NoIdentity();
  return new ToolError(`git failed: ${message.trim() || "it was stopped."}`);
}

/** Runs git in `root` with `input` on its standard input, and returns the bytes that it prints. */
export async function gitBytes(root: string, args: string[], input = ""): Promise<Buffer> {
  const child = spawn("git", [...SETTINGS, ...args], { cwd: root, env: environment() });
  // If git ends without reading its input, its exit status says why.
  child.stdin.on("error", () => {}).end(input);
  const ended = new Promise((done, fail) => child.on("close", done).on("error", fail));
  const [status, stdout, stderr] = await Promise.all([ended, buffer(child.stdout), text(child.stderr)]).catch((error) =>
    Promise.reject(failure(root, String(error))),
  );
  if (status !== 0) throw failure(root, stderr + stdout.toString("utf8", Math.max(0, stdout.length - 500)));
  return stdout;
}

export async function git(root: string, ...args: string[]): Promise<string> {
  return (await gitBytes(root, args)).toString();
}

export interface Repository {
  /** The folder that all worktrees share, usually `.git`. */
  commonDir: string;
  /** This worktree's own folder inside it. */
  gitDir: string;
  /** The study's path from the top of the worktree, such as `studies/one/`. It is empty at the top. */
  prefix: string;
}

export function repositoryOf(root: string): Repository {
  const args = ["rev-parse", "--git-common-dir", "--git-dir", "--show-prefix"];
  const { status, stdout, stderr, error } = spawnSync("git", args, { cwd: root, env: environment(), encoding: "utf8" });
  if (status !== 0) throw failure(root, error?.message ?? stderr);
  const [commonDir = "", gitDir = "", prefix = ""] = stdout.split("\n");
  // Git's relative paths start from the real folder, which differs from `root` if that passes through a link.
  const from = realpathSync(root);
  return { commonDir: resolve(from, commonDir), gitDir: resolve(from, gitDir), prefix };
}

/** The file that git keeps while each operation waits for the user. */
const OPERATIONS = {
  MERGE_HEAD: "merge",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

/** The git operation that the user has begun and not ended, if any. A commit of ours would become part of it. */
export function unfinishedOperation(root: string): string | undefined {
  const { gitDir } = repositoryOf(root);
  return Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitDir, file)))?.[1];
}
