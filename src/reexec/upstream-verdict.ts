import type { Engine, Job, Trial, WholeProgram } from "../execution/engine.js";
import { verdictOf } from "../execution/gcc/diagnosis.js";
import type { Verdict } from "../execution/verdict.js";
import { type Fixture, jobOf, prototypeOf } from "./fixture.js";

/** Upstream's program: headers, reply and test in one file. */
export function joinedProgram({ language, headers, test, cpuMs }: Fixture, reply: string): WholeProgram {
  return { language, headers, code: `${reply.trim()}\n${test}`, cpuMs };
}

/** Names that reach the test or the C library with no mention in the test. */
const INTERPOSING = /^_|alloc$|^free$/;

/**
 * The joined program as two units, where that cannot change its behaviour: reply and test are plain, and have no name
 * in common but the function's. The default verdict mostly asks for the very same job, which is then run once.
 */
function splitProgram({ readPlain }: Engine, fixture: Fixture, reply: string): Job | undefined {
  const { name, headers } = fixture;
  const test = readPlain(fixture.test);
  if (fixture.language !== "c" || !fixture.selfContained || !test || !readPlain(headers)) return undefined;
  const code = readPlain(reply);
  const own = code?.declared.filter((declared) => declared.name === name) ?? [];
  const [target] = own;
  if (!code || target?.kind !== "function" || own.length > 1) return undefined;
  const addsHeader = [...code.includes, ...test.includes].some((header) => !headers.includes(`<${header}.h>`));
  const isShared = (other: string, users: ReadonlySet<string>): boolean => other !== name && users.has(other);
  const inHead = new Set(target.head.map(({ text }) => text));
  const entangled =
    code.declared.some(
      (it) => INTERPOSING.test(it.name) || isShared(it.name, test.identifiers) || isShared(it.name, inHead),
    ) ||
    test.declared.some((it) => isShared(it.name, code.identifiers) || (it.name === name && it.kind !== "prototype"));
  return addsHeader || entangled ? undefined : jobOf(fixture, reply, name, prototypeOf(target.head, name, name));
}

function asUpstreamSeesIt({ format }: Fixture, { verdict, step, exitedZero, printedUtf8 }: Trial): Verdict {
  if (format === "decompile-bench") return exitedZero ? verdictOf("passed") : verdict;
  // decompile-eval's scripts decode what the program prints, and count an exception as a failure.
  if (exitedZero)
    return printedUtf8 ? verdictOf("passed") : verdictOf("wrong-answer", "printed bytes that are not UTF-8");
  // They also keep the compile flag that `gcc -S` set, whatever becomes of the full build.
  return { ...verdict, compiled: step !== "candidate" };
}

/** The verdict of LLM4Decompile's own scripts: the reply as it stands, and exit status 0 is a pass. */
export async function upstreamVerdict(engine: Engine, fixture: Fixture, reply: string): Promise<Verdict> {
  const split = splitProgram(engine, fixture, reply);
  if (split) return asUpstreamSeesIt(fixture, await engine.trial(split));
  const { format, language, headers } = fixture;
  if (format === "decompile-eval") {
    const error = await engine.compileError({ language, headers, code: reply });
    if (error !== undefined) return verdictOf("compile-error", error);
  }
  const trial = await engine.trial(joinedProgram(fixture, reply));
  return asUpstreamSeesIt(fixture, { ...trial, step: trial.step && "test" });
}
