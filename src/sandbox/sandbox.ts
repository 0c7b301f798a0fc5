import { availableParallelism, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unique } from "../base/collections.js";
import { messageOf, ToolError } from "../base/errors.js";
import { memoized } from "../base/memoized.js";
import { MEBIBYTE } from "../base/text.js";
import { buildRunner } from "./build-runner.js";
import { type Finished, type Runner, type SandboxCommand, type SandboxLimits, startRunner } from "./runner.js";
import { findProgram, requireCompiler, requireProgram, toolchainView } from "./toolchain.js";

export type { Ending, Finished, SandboxCommand, SandboxLimits } from "./runner.js";

export interface SandboxOptions {
  /** False runs without bubblewrap, in view of the user's files. The limits still hold. Results must record it. */
  sandboxed?: boolean;
  /** How many commands run at once. */
  workers?: number;
}

export interface Sandbox {
  sandboxed: boolean;
  workers: number;
  /** Must be awaited. Where the sandbox cannot start, this and every command fail with a ToolError that says why. */
  started: Promise<void>;
  /** `gcc` and `g++` in `argv[0]` are those on the user's PATH. */
  run(command: SandboxCommand): Promise<Finished>;
  /** Resolves once a worker could start a tool without waiting for another. Work that is held back until then can grow. */
  whenFree(): Promise<void>;
  /** The path under which a command finds the user's `gcc` or `g++`. */
  locate(name: string): string;
  close(): Promise<void>;
}

export const DEFAULT_LIMITS = {
  program: { cpuMs: 10_000, memoryMiB: 1024, fileBytes: 16 * MEBIBYTE, outputBytes: MEBIBYTE },
  tool: { cpuMs: 30_000, memoryMiB: 2048, fileBytes: 256 * MEBIBYTE, outputBytes: MEBIBYTE },
} as const;

function limitsOf({ kind, limits = {} }: SandboxCommand): SandboxLimits {
  const usual = DEFAULT_LIMITS[kind];
  const { cpuMs = usual.cpuMs, wallMs = 30_000 + 10 * cpuMs, memoryMiB = usual.memoryMiB } = limits;
  const { fileBytes = usual.fileBytes, outputBytes = usual.outputBytes } = limits;
  return { cpuMs, wallMs, memoryMiB, fileBytes, outputBytes };
}

/** Each runner is sent up to 32 programs or 2 tools ahead, so that it does not idle while we read its answers. */
const RUNNER_CAPACITY = 32;
const weightOf = ({ kind }: SandboxCommand): number => (kind === "program" ? 1 : RUNNER_CAPACITY / 2);

/** Makes the function that starts one more runner. */
async function launcher(sandboxed: boolean, tools: string[]): Promise<() => Promise<Runner>> {
  const path = unique([...tools.map(dirname), "/usr/bin", "/bin"]).join(":");
  const environment = [`PATH=${path}`, "LC_ALL=C", "TMPDIR=."];
  if (!sandboxed) {
    const runner = await buildRunner();
    return () => startRunner([runner, "lenient", join(tmpdir(), "memfloor-XXXXXX"), ...environment]);
  }
  const remedy = "Run `memfloor setup`, or pass --no-sandbox to run model-written code in view of your files.";
  const argv = [
    requireProgram("bwrap", `The sandbox needs bubblewrap. ${remedy}`),
    ...["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session", "--as-pid-1"],
    ...["--tmpfs", "/tmp", ...toolchainView(tools), "--dev-bind", "/dev/null", "/dev/null"],
    ...["--ro-bind", await buildRunner(), "/runner", "--remount-ro", "/"],
    ...["/runner", "strict", "/tmp/XXXXXX", ...environment],
  ];
  return () =>
    startRunner(argv).catch((error: unknown) => {
      throw new ToolError(
        `The sandbox cannot start here: ${messageOf(error)}\n` +
          "bubblewrap needs user namespaces. A default Docker container forbids them, and Ubuntu 24.04 grants them " +
          "only through an AppArmor profile. Allow them (see docs/reexec.md), or pass --no-sandbox to run " +
          "model-written code in view of your files.",
      );
    });
}

/** Where model-written code is compiled and run. It takes commands at once, while its first runner is still starting. */
export function startSandbox(options: SandboxOptions = {}): Sandbox {
  const { sandboxed = true, workers = availableParallelism() } = options;
  if (process.platform !== "linux") {
    throw new ToolError("Compiling and running candidates needs Linux. Use a virtual machine or WSL 2.");
  }
  const tools = [requireCompiler("gcc"), ...["g++", "as"].flatMap((name) => findProgram(name) ?? [])];
  const launching = launcher(sandboxed, tools);
  const launch = async (): Promise<Runner> => (await launching)();
  const locate = memoized(String, (name: string): string =>
    name === "gcc" || name === "g++" ? requireCompiler(name) : name,
  );

  const first = launch();
  const lanes = [{ runner: first, load: 0 }];
  const queue = new Set<{ command: SandboxCommand; start(finished: Promise<Finished>): void }>();
  const waitingForWorker: (() => void)[] = [];
  let open = true;

  function announceFreeWorker(): void {
    const isFree = queue.size === 0 && (lanes.length < workers || lanes.some(({ load }) => load < RUNNER_CAPACITY / 2));
    if (isFree) for (const resolve of waitingForWorker.splice(0)) resolve();
  }

  function dispatch(): void {
    for (const waiting of queue) {
      if (!open) return;
      let lane = lanes.reduce((best, other) => (other.load < best.load ? other : best));
      if (lane.load > 0 && lanes.length < workers) {
        lane = { runner: launch(), load: 0 };
        lanes.push(lane);
      }
      if (lane.load >= RUNNER_CAPACITY) return;
      const { command, start } = waiting;
      queue.delete(waiting);
      lane.load += weightOf(command);
      const finished = lane.runner.then((runner) => runner.send(command, limitsOf(command)));
      start(
        finished.finally(() => {
          lane.load -= weightOf(command);
          dispatch();
          announceFreeWorker();
        }),
      );
    }
  }

  return {
    sandboxed,
    workers,
    started: first.then(() => {}),
    locate,
    whenFree: () =>
      new Promise((resolve) => {
        waitingForWorker.push(resolve);
        announceFreeWorker();
      }),
    run: (command) =>
      new Promise((start) => {
        const [name = "", ...args] = command.argv;
        queue.add({ command: { ...command, argv: [locate(name), ...args] }, start });
        dispatch();
      }),
    async close() {
      open = false;
      await Promise.allSettled(lanes.map(async ({ runner }) => (await runner).close()));
    },
  };
}

/** Throws a ToolError that explains itself where there can be no sandbox. */
export async function openSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const sandbox = startSandbox(options);
  await sandbox.started;
  return sandbox;
}
