import { definitionsIn } from "../c/outline.js";
import { type ReplyCode, readReply } from "../c/reply.js";
import { codeTokens, tokenize } from "../c/tokens.js";
import { verdictOf } from "../execution/diagnosis.js";
import type { Engine, Job, Trial } from "../execution/engine.js";
import { withGhidraSupport } from "../execution/ghidra/support.js";
import { readPlain } from "../execution/plain-unit.js";
import type { Verdict } from "../execution/verdict.js";
import { conventionPrototype, type Fixture, jobOf, prototypeOf, referencePrototype } from "./fixture.js";
import { joinedProgram } from "./upstream-verdict.js";

const NO_CODE = {
  empty: "the reply is empty",
  "no-function": "the reply holds no function",
  "cut-off": "the reply ends before its function does",
  "too-large": "the reply is too long or too deeply nested",
} as const;

/** The candidate defines something that the task's headers define too. */
const CLASH = /^(redefinition|conflicting types|static declaration|two or more data types)|redeclared/;

/** Decompiled arithmetic is the machine's, which wraps. */
function supported(job: Job): Job {
  const code = withGhidraSupport(job.code, job.headers);
  return code === job.code ? job : { ...job, code, flags: ["-fwrapv"] };
}

/** Nothing but a prototype may pass from the candidate into the test's unit. */
function ownPrototype({ headers, name }: Fixture, { code, target }: ReplyCode): string | undefined {
  const prototype = prototypeOf(codeTokens(code.slice(target.start, target.body.start)), target.name, name);
  const declared = readPlain(prototype)?.declared;
  return declared?.length === 1 && declared[0]?.name === name ? withGhidraSupport(prototype, headers) : undefined;
}

/**
 * The test calls the candidate as C would, through the candidate's own prototype. If that fails, it calls as the
 * original binary's caller did, through the reference's: a decompiler cannot know in what order the source had its
 * integer and floating-point parameters.
 */
async function tryC(engine: Engine, fixture: Fixture, reply: ReplyCode): Promise<Trial> {
  const attempt = async (prototype: string): Promise<Trial> => {
    const job = jobOf(fixture, reply.code, reply.target.name, prototype);
    const trial = await engine.trial(supported(job));
    const clashes = trial.step === "candidate" && CLASH.test(trial.verdict.detail ?? "");
    return clashes ? engine.trial(supported({ ...job, headers: "" })) : trial;
  };
  const own = ownPrototype(fixture, reply);
  const first = await attempt(own ?? conventionPrototype(fixture));
  const settled = first.verdict.passed || first.step === "candidate" || first.step === "link";
  if (settled || own === undefined || !fixture.head || own === referencePrototype(fixture)) return first;
  const second = await attempt(conventionPrototype(fixture));
  return second.verdict.passed || first.step === "test" ? second : first;
}

/** C++ is slow to compile, so code that has no means to touch the test shares upstream's program. */
async function tryCpp(engine: Engine, fixture: Fixture, { code, target }: ReplyCode): Promise<Trial> {
  const job = jobOf(fixture, code, target.name, "");
  const sharesSafely =
    target.name === fixture.name &&
    definitionsIn(tokenize(code)).length === 1 &&
    !/#(?!include <)|\b(extern|asm|_[_A-Z]\w*|exit)\b/.test(code) &&
    !/\bexit\b/.test(fixture.test);
  const first = await engine.trial(sharesSafely ? joinedProgram(fixture, code) : job);
  const second = supported(job);
  return first.step === "candidate" && second !== job ? engine.trial(second) : first;
}

/** The right verdict: on the code inside the reply, under any name, by a test that it cannot switch off or cut short. */
export async function defaultVerdict(engine: Engine, fixture: Fixture, text: string, input?: string): Promise<Verdict> {
  const reply = readReply(text, { name: fixture.name, input });
  if (reply.kind !== "function") return verdictOf("no-code", NO_CODE[reply.kind]);
  return (await (fixture.language === "c" ? tryC : tryCpp)(engine, fixture, reply)).verdict;
}
