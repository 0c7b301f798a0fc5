import { setImmediate } from "node:timers/promises";
import { sha256 } from "../base/digest.js";
import { memoized } from "../base/memoized.js";
import { type Sandbox, type SandboxOptions, startSandbox } from "../sandbox/sandbox.js";
import { createFastPath, type FastPath } from "./fast/fast-path.js";
import { joinCpp } from "./gcc/cpp-program.js";
import { createPlainBuilder } from "./gcc/plain-builder.js";
import { type Build, CACHE_SIZE, type Executable, FILLING_FLAGS, type Program, unitKey } from "./gcc/program.js";
import { runTest, type Trial, trialOfFailedBuild } from "./trial.js";

/** Enough to fill gcc's batches, and few enough that the waiting programs take little memory. */
const SLICE_SIZE = 2048;
/** Between two turns of the event loop the sandbox gets more to do, so gcc works while later candidates are being read. */
const STARTED_IN_ONE_TURN = 16;

/** Builds and runs programs. It caches equal ones and compiles concurrent ones together, so ask for many at once. */
export interface Engine {
  sandbox: Sandbox;
  fastPath: FastPath | undefined;
  build(program: Program): Promise<Build>;
  /** Builds and runs a program. It passes when its test's `main` returns 0, or the test itself calls `exit(0)`. */
  trial(program: Program): Promise<Trial>;
}

export interface EngineOptions extends SandboxOptions {
  /** False builds every program the plain way. Tests use it to check the fast path. */
  fast?: boolean;
}

/** Like `Promise.all(values.map(work))`, but with a bounded number at work at once. */
export async function inSlices<T, R>(
  values: readonly T[],
  work: (value: T) => Promise<R>,
  onDone: (done: number) => void = () => {},
): Promise<R[]> {
  const results: R[] = [];
  let done = 0;
  for (let at = 0; at < values.length; at += SLICE_SIZE) {
    let turn = Promise.resolve();
    const slice = values.slice(at, at + SLICE_SIZE).map((value, index) => {
      if (index % STARTED_IN_ONE_TURN === 0) turn = turn.then(() => setImmediate());
      return turn.then(() => work(value)).finally(() => onDone(++done));
    });
    results.push(...(await Promise.all(slice)));
  }
  return results;
}

/** The program in the form that its compiler needs. */
function forCompiler(program: Program): Program {
  if (program.test === undefined) return program;
  if (program.language === "cpp") return joinCpp(program);
  const { code, entry } = program;
  // An inline function gets no code of its own unless something asks for it.
  if (!/\b(__)?inline/.test(code)) return program;
  return { ...program, code: `${code}\nextern __typeof__(${entry}) ${entry} __attribute__((used));` };
}

function buildKey(program: Program): string {
  const binding = program.test === undefined ? [] : [program.entry, program.calls, program.test.length, program.test];
  return [binding.length, ...binding, unitKey(program)].join("\n");
}

const digests = new WeakMap<Uint8Array, string>();

function digestOf(executable: Executable): string {
  const bytes = "image" in executable ? executable.image : executable.program;
  const digest = digests.get(bytes) ?? sha256(bytes);
  digests.set(bytes, digest);
  return digest;
}

function createEngine(sandbox: Sandbox, fast: boolean): Engine {
  const builder = createPlainBuilder(sandbox);
  const fastPath = fast ? createFastPath(builder) : undefined;

  const build = memoized(
    buildKey,
    async (given: Program): Promise<Build> => {
      const program = forCompiler(given);
      const [, built] = await Promise.all([builder.requireCompiler(program.language), fastPath?.build(program)]);
      return built ?? builder.build(program);
    },
    CACHE_SIZE,
  );
  const buildUnfilled = memoized(
    buildKey,
    (program: Program) =>
      builder.build(forCompiler({ ...program, flags: program.flags?.filter((flag) => !FILLING_FLAGS.includes(flag)) })),
    CACHE_SIZE,
  );
  // Programs that differ in their names, comments or flags often come to the same executable.
  const run = memoized(
    (executable, { cpuMs, fills }) => `${cpuMs} ${fills} ${executable.name} ${digestOf(executable)}`,
    (executable: Executable, program: Program) => runTest(sandbox, executable, program),
    CACHE_SIZE,
  );

  async function trial(program: Program): Promise<Trial> {
    let built = await build(program);
    // With no fill, such code must find on the stack what it does after gcc's own build.
    if (built.failedStep === undefined && built.readsUnset && !program.fills) built = await buildUnfilled(program);
    return built.failedStep === undefined ? run(built.executable, program) : trialOfFailedBuild(built);
  }

  return { sandbox, fastPath, build, trial };
}

/** Opens the sandbox, does the work, and leaves no process behind. */
export async function withEngine<T>(options: EngineOptions, work: (engine: Engine) => Promise<T>): Promise<T> {
  const sandbox = startSandbox(options);
  try {
    const [result] = await Promise.all([work(createEngine(sandbox, options.fast ?? true)), sandbox.started]);
    return result;
  } finally {
    await sandbox.close();
  }
}
