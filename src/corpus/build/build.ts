import { availableParallelism } from "node:os";
import { join } from "node:path";
import { range } from "../../base/collections.js";
import { MemfloorError, ToolError } from "../../base/errors.js";
import { withLock } from "../../base/lock.js";
import { type Progress, silent } from "../../base/progress.js";
import type { Level } from "../../base/vocabulary.js";
import { COMPILE_FLAGS, compileItem, compilerVersions, LINK_FLAGS } from "../../binary/gcc.js";
import { prepareDriver } from "../../decompilers/ghidra/driver/driver.js";
import { type Session, startSession } from "../../decompilers/ghidra/driver/session.js";
import { openSandbox, type Sandbox } from "../../sandbox/sandbox.js";
import { PATHS } from "../../study/paths.js";
import { describeItem } from "../source/describe.js";
import { splitItem } from "../split.js";
import type { Toolchain } from "../store/layout.js";
import { writeDecompiled } from "../store/record.js";
import { itemIds } from "../store/tier.js";
import { itemPath, readSource, selectTiers } from "../tiers.js";
import { decompileBinary } from "./decompile.js";
import { removeOrphans, stateOf } from "./pending.js";

export interface BuildOptions {
  /** Default: every tier. */
  tiers?: readonly string[];
  /** Builds unchanged items too. */
  force?: boolean;
  /** How many Ghidras run at once. */
  jobs?: number;
  sandboxed?: boolean;
  progress?: Progress;
}

export interface TierBuild {
  tier: string;
  built: number;
  unchanged: number;
  /** The items that could not be built. The others are kept. */
  problems: { id: string; message: string; cause: "item" | "tool" }[];
  /** The versions behind the tier's items. More than one is a confound. */
  toolchains: string[];
}

interface Task {
  report: TierBuild;
  id: string;
  levels: Level[];
}

/** A JVM takes about this many binaries' time to start and warm up, and about 600 MiB. */
const BINARIES_PER_JOB = 30;
const MOST_DEFAULT_JOBS = 8;

function noteToolchain({ toolchains }: TierBuild, toolchain: Toolchain | null): void {
  const label = toolchain ? `${toolchain.gcc}, Ghidra ${toolchain.ghidra}` : "imported text";
  if (!toolchains.includes(label)) toolchains.push(label);
}

/** A fault that lies with one item is noted, and the build goes on. */
function noteProblem(report: TierBuild, id: string, error: unknown): void {
  if (!(error instanceof MemfloorError)) throw error;
  report.problems.push({ id, message: error.message, cause: error instanceof ToolError ? "tool" : "item" });
}

async function buildItem(root: string, task: Task, sandbox: Sandbox, session: Session, toolchain: Toolchain) {
  const { report, id, levels } = task;
  const path = itemPath(report.tier, id);
  const source = readSource(root, report.tier, id);
  const description = describeItem(source, id, path);
  const split = splitItem(source, description.target);
  const results = [];
  for (const binary of await compileItem(sandbox, split, levels, path)) {
    results.push(await decompileBinary(session, binary, { path, ...description, shared: split.shared }));
  }
  writeDecompiled(root, report.tier, { id, source, ...description, toolchain, results });
  noteToolchain(report, toolchain);
  report.built++;
}

async function buildAll(root: string, tasks: Task[], options: BuildOptions): Promise<void> {
  const { sandboxed, progress = silent } = options;
  const total = tasks.reduce((sum, { levels }) => sum + levels.length, 0);
  const worthwhile = Math.min(availableParallelism(), MOST_DEFAULT_JOBS, Math.ceil(total / BINARIES_PER_JOB));
  const jobs = Math.min(options.jobs ?? worthwhile, tasks.length);
  const [versions, driver] = await Promise.all([compilerVersions(), prepareDriver()]);
  const toolchain = {
    ...versions,
    ghidra: driver.version,
    compile: COMPILE_FLAGS.join(" "),
    link: LINK_FLAGS.join(" "),
  };
  const sandbox = await openSandbox({ sandboxed, workers: jobs });
  const queue = tasks.values();
  let done = 0;
  const work = async (): Promise<void> => {
    const session = startSession(driver);
    try {
      for (const task of queue) {
        await buildItem(root, task, sandbox, session, toolchain).catch((error: unknown) => {
          if (session.ended) throw error;
          noteProblem(task.report, task.id, error);
        });
        done += task.levels.length;
        progress.advance("Decompiling", done, total, task.id);
      }
    } finally {
      await session.close();
    }
  };
  progress.advance("Decompiling", done, total);
  const workers = await Promise.allSettled(range(jobs).map(work));
  await sandbox.close();
  for (const worker of workers) if (worker.status === "rejected") throw worker.reason;
}

/** Compiles, strips and decompiles each item that is new or has changed. Each is stored as soon as it is done. */
export function buildCorpus(root: string, options: BuildOptions = {}): Promise<TierBuild[]> {
  const tiers = selectTiers(root, options.tiers);
  return withLock(join(root, PATHS.private, "building"), async () => {
    const tasks: Task[] = [];
    const reports = tiers.map((tier) => {
      const report: TierBuild = { tier: tier.name, built: 0, unchanged: 0, problems: [], toolchains: [] };
      const ids = itemIds(root, tier.name);
      removeOrphans(root, tier.name, ids);
      for (const id of ids) {
        try {
          const state = stateOf(root, tier, id, options.force ?? false);
          if ("levels" in state) tasks.push({ report, id, levels: state.levels });
          else {
            noteToolchain(report, state.toolchain);
            report.unchanged++;
          }
        } catch (error) {
          noteProblem(report, id, error);
        }
      }
      return report;
    });
    if (tasks.length > 0) await buildAll(root, tasks, options);
    for (const { problems } of reports) problems.sort((a, b) => (a.id < b.id ? -1 : 1));
    return reports;
  });
}
