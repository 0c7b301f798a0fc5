import { isUtf8 } from "node:buffer";
import { memoized } from "../base/memoized.js";
import { type Finished, type Limits, openSandbox, type Sandbox, type SandboxOptions } from "../sandbox/sandbox.js";
import { type Compiler, createCompiler } from "./fast/batch-compiler.js";
import { joinCpp } from "./gcc/cpp-program.js";
import { succeeded, verdictOf, verdictOfRun } from "./gcc/diagnosis.js";
import { createLinker, type Executable, testUnit } from "./gcc/linker.js";
import { type Job, RECENT, type Unit, unitKey, type WholeProgram } from "./gcc/program.js";
import type { Verdict } from "./verdict.js";

export type { Executable } from "./gcc/linker.js";
export type { Job, Language, Unit, WholeProgram } from "./gcc/program.js";

/** Enough to fill gcc's batches, and few enough that the programs in waiting take little memory. */
const JOBS_AT_ONCE = 2048;

export type Build =
  { kind: "built"; executable: Executable } | { kind: "failed"; verdict: Verdict; step: "candidate" | "test" | "link" };

/** A verdict, with what a script that looks only at the exit status would have seen. */
export interface Trial {
  verdict: Verdict;
  /** Where the build failed, if it did. */
  step?: "candidate" | "test" | "link";
  exitedZero: boolean;
  printedUtf8: boolean;
}

export interface RunOptions extends Partial<Limits> {
  args?: readonly string[];
  stdin?: string | Uint8Array;
}

/** Equal work is done once, and work that is asked for together is compiled together. So ask for many things at once. */
export interface Engine {
  sandbox: Sandbox;
  /** In the order of the jobs. A job passes when its test's `main` returns 0, or the test itself calls `exit(0)`. */
  verdicts(jobs: readonly Job[], onDone?: (done: number) => void): Promise<Verdict[]>;
  trial(program: Job | WholeProgram): Promise<Trial>;
  /** The unit's first error, or undefined if it compiles. */
  compileError(unit: Unit): Promise<string | undefined>;
  /** `readPlain`, done once for each text. */
  readPlain: Compiler["readPlain"];
  build(program: Job | WholeProgram): Promise<Build>;
  run(executable: Executable, options?: RunOptions): Promise<Finished>;
}

/** `Promise.all` of `work`, a slice at a time. */
export async function inSlices<T, R>(
  values: readonly T[],
  work: (value: T) => Promise<R>,
  onDone: (done: number) => void = () => {},
): Promise<R[]> {
  const results: R[] = [];
  let done = 0;
  for (let at = 0; at < values.length; at += JOBS_AT_ONCE) {
    const slice = values.slice(at, at + JOBS_AT_ONCE);
    results.push(...(await Promise.all(slice.map((value) => work(value).finally(() => onDone(++done))))));
  }
  return results;
}

/** An inline function gets no code of its own unless something asks for it. */
function withEntryEmitted(job: Job): Job {
  const { code, entry } = job;
  if (!/\b(__)?inline/.test(code)) return job;
  return { ...job, code: `${code}\nextern __typeof__(${entry}) ${entry} __attribute__((used));` };
}

function programKey(program: Job | WholeProgram): string {
  const binding = program.test === undefined ? [] : [program.entry, program.calls, program.test.length, program.test];
  return [program.cpuMs, binding.length, ...binding, unitKey(program)].join("\n");
}

function createEngine(sandbox: Sandbox): Engine {
  const compiler = createCompiler(sandbox);
  const linker = createLinker(sandbox, compiler);
  const compile = async (unit: Unit) =>
    (await Promise.all([linker.requireToolchain(unit.language), compiler.compile(unit)]))[1];

  async function build(given: Job | WholeProgram): Promise<Build> {
    const program =
      given.test === undefined ? given : given.language === "c" ? withEntryEmitted(given) : joinCpp(given);
    const [own, test] = await Promise.all([
      compile(program),
      program.test === undefined ? undefined : compile(testUnit(program)),
    ]);
    if (own.error !== undefined) {
      return { kind: "failed", step: "candidate", verdict: verdictOf("compile-error", own.error) };
    }
    if (test?.error !== undefined) {
      return { kind: "failed", step: "test", verdict: verdictOf("compile-error", `in the test: ${test.error}`) };
    }
    const linked = await linker.link(program, own.module, test?.module);
    if (linked.error === undefined) return { kind: "built", executable: linked.executable };
    return { kind: "failed", step: "link", verdict: verdictOf("link-error", linked.error) };
  }

  const run = (files: Executable, { args = [], stdin, ...limits }: RunOptions = {}): Promise<Finished> =>
    sandbox.run({ kind: "program", argv: ["./program", ...args], files, stdin, limits });

  async function buildAndRun(program: Job | WholeProgram): Promise<Trial> {
    const built = await build(program);
    if (built.kind === "failed")
      return { verdict: built.verdict, step: built.step, exitedZero: false, printedUtf8: true };
    const finished = await run(built.executable, { cpuMs: program.cpuMs });
    const printedUtf8 = isUtf8(finished.stdout) && isUtf8(finished.stderr);
    return { verdict: verdictOfRun(finished), exitedZero: succeeded(finished), printedUtf8 };
  }
  const trial = memoized(programKey, buildAndRun, RECENT);

  return {
    sandbox,
    build,
    run,
    trial,
    readPlain: compiler.readPlain,
    compileError: async (unit) => (await compile(unit)).error,
    verdicts: (jobs, onDone) => inSlices(jobs, async (job) => (await trial(job)).verdict, onDone),
  };
}

/** Opens the sandbox, does the work, and leaves no process behind. */
export async function withEngine<T>(options: SandboxOptions, work: (engine: Engine) => Promise<T>): Promise<T> {
  const sandbox = await openSandbox(options);
  try {
    return await work(createEngine(sandbox));
  } finally {
    await sandbox.close();
  }
}
