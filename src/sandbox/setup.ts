import { execa } from "execa";
import { messageOf } from "../base/errors.js";
import { type Progress, silent } from "../base/progress.js";
import { openSandbox } from "./sandbox.js";
import { findProgram } from "./toolchain.js";

export interface SandboxStatus {
  works: boolean;
  /** bubblewrap's path, or why the sandbox does not work and what mends that. */
  detail: string;
}

const INSTALLERS = [
  [
    ["apt-get", "update"],
    ["apt-get", "install", "-y", "bubblewrap"],
  ],
  [["dnf", "install", "-y", "bubblewrap"]],
  [["zypper", "--non-interactive", "install", "bubblewrap"]],
  [["pacman", "-S", "--noconfirm", "bubblewrap"]],
  [["apk", "add", "bubblewrap"]],
];

const installSteps = (): string[][] | undefined => INSTALLERS.find((steps) => findProgram(steps[0]?.[0] ?? ""));
const lacksBubblewrap = (): boolean => process.platform === "linux" && !findProgram("bwrap");

/** Starts a sandbox and runs a confined program in it. */
export async function probeSandbox(): Promise<SandboxStatus> {
  if (lacksBubblewrap()) {
    const line = installSteps()?.map((step) => `sudo ${step.join(" ")}`);
    const remedy = line ? `Run: ${line.join(" && ")}` : "Install your system's bubblewrap package.";
    return { works: false, detail: `bubblewrap is missing. ${remedy}` };
  }
  try {
    const sandbox = await openSandbox({ workers: 1 });
    const { ending } = await sandbox.run({ kind: "program", argv: ["/bin/true"] }).finally(sandbox.close);
    const works = ending.kind === "exit" && ending.code === 0;
    return { works, detail: works ? `${findProgram("bwrap")}` : `A trial program ended in ${JSON.stringify(ending)}.` };
  } catch (error) {
    return { works: false, detail: messageOf(error) };
  }
}

/** Installs bubblewrap if it is missing and we are root, then probes. Other users are given the line to run. */
export async function installSandbox(progress: Progress = silent): Promise<SandboxStatus> {
  if (lacksBubblewrap() && process.getuid?.() === 0) {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => /^(PATH|\w+_proxy)$/i.test(name)));
    for (const [program = "", ...args] of installSteps() ?? []) {
      progress.notice(`Running ${program} ${args.join(" ")}`);
      const { failed, stderr } = await execa(program, args, { reject: false, stdin: "ignore", env, extendEnv: false });
      if (failed) progress.notice(stderr);
    }
  }
  return probeSandbox();
}
