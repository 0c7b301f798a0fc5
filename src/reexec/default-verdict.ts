import { definitionsIn, returnsVoid } from "../c/outline.js";
import { type ReplyHint, readReply } from "../c/reply/reply.js";
import { codeTokens, renameIdentifiers, type Token, tokenize } from "../c/tokens.js";
import { withGhidraSupport } from "../decompilers/ghidra/recompile/support.js";
import type { Engine, Job, Trial } from "../execution/engine.js";
import { NO_CODE, NO_RESULT, verdictOf } from "../execution/gcc/diagnosis.js";
import type { Verdict } from "../execution/verdict.js";
import { conventionPrototype, type Fixture, jobOf, prototypeOf, referencePrototype } from "./fixture.js";
import { joinedProgram } from "./upstream-verdict.js";

const BARE_HEAD = /^\s*((const|unsigned|long|short|int|char|float|double|void|bool|size_t)\b[\s*]*)+\w+\s*\(/;

/** The candidate defines something that the task's headers define too. */
const CLASH = /^(redefinition|conflicting types|static declaration|two or more data types)|redeclared/;

/** The code in a reply, and the name and head of the function that answers the prompt. */
interface Answer {
  code: string;
  entry: string;
  head: readonly Token[];
}

/** Most replies are one bare function, which the engine has read already. Only the rest need to be searched. */
function answerIn(engine: Engine, text: string, hint: ReplyHint): Answer | keyof typeof NO_CODE {
  const [only, ...others] = engine.readPlain(text)?.declared ?? [];
  const isBare = only?.kind === "function" && only.name === hint.name && others.length === 0;
  // Words of prose before a function would be read as part of its type.
  if (isBare && BARE_HEAD.test(text)) return { code: text, entry: only.name, head: only.head };
  const reply = readReply(text, hint);
  if (reply.kind !== "function") return reply.kind;
  const { code, target } = reply;
  const head = withTypedefsExpanded(code.slice(target.start, target.body.start), code.slice(0, target.start));
  return { code, entry: target.name, head: codeTokens(head) };
}

/** A head with the reply's own names for simple types spelled out, since the test's unit does not know them. */
function withTypedefsExpanded(head: string, before: string): string {
  const typedefs = [...before.matchAll(/\btypedef\s([\w\s*]{1,200}[\s*])(\w+)\s*;/g)];
  return typedefs.reduceRight(
    (text, [, type = "", name = ""]) => renameIdentifiers(text, new Map([[name, type]])),
    head,
  );
}

/** Decompiled arithmetic is the machine's, which wraps. */
function supported(job: Job): Job {
  const code = withGhidraSupport(job.code, job.headers);
  return code === job.code ? job : { ...job, code, flags: ["-fwrapv"] };
}

/** Nothing but a prototype may pass from the candidate into the test's unit. */
function ownPrototype(engine: Engine, { headers, name }: Fixture, { entry, head }: Answer): string | undefined {
  const prototype = prototypeOf(head, entry, name);
  const declared = engine.readPlain(prototype)?.declared;
  return declared?.length === 1 && declared[0]?.name === name ? withGhidraSupport(prototype, headers) : undefined;
}

/**
 * The test calls the candidate as C would, through the candidate's own prototype. If that fails, it calls as the
 * original binary's caller did, through the reference's: a decompiler cannot know in what order the source had its
 * integer and floating-point parameters, nor how much of the result's register was meant.
 */
async function tryC(engine: Engine, fixture: Fixture, answer: Answer): Promise<Trial> {
  const attempt = async (prototype: string): Promise<Trial> => {
    const job = jobOf(fixture, answer.code, answer.entry, prototype);
    const trial = await engine.trial(supported(job));
    const clashes = trial.step === "candidate" && CLASH.test(trial.verdict.detail ?? "");
    return clashes ? engine.trial(supported({ ...job, headers: "" })) : trial;
  };
  const own = ownPrototype(engine, fixture, answer);
  const first = await attempt(own ?? conventionPrototype(fixture));
  const settled = first.verdict.passed || first.step === "candidate" || first.step === "link";
  if (settled || own === undefined || !fixture.reference || own === referencePrototype(fixture)) return first;
  const second = await attempt(conventionPrototype(fixture));
  return second.verdict.passed || first.step === "test" ? second : first;
}

/** C++ is slow to compile, so code that has no means to touch the test shares upstream's program. */
async function tryCpp(engine: Engine, fixture: Fixture, { code, entry }: Answer): Promise<Trial> {
  const job = jobOf(fixture, code, entry, "");
  const inTest = new Set(fixture.test.match(/\w+/g));
  const sharesSafely =
    entry === fixture.name &&
    definitionsIn(tokenize(code)).every(({ name }) => name === entry || !inTest.has(name)) &&
    !/#(?!include ?<)|\b(extern|asm|operator|_[_A-Z]\w*)\b/.test(code) &&
    !inTest.has("exit");
  const first = await engine.trial(sharesSafely ? joinedProgram(fixture, code) : job);
  const second = first.step === "candidate" ? supported(job) : job;
  return second === job ? first : engine.trial(second);
}

/** The right verdict: on the code inside the reply, under any name, by a test that it cannot switch off or cut short. */
export async function defaultVerdict(engine: Engine, fixture: Fixture, text: string, input?: string): Promise<Verdict> {
  const { name, reference } = fixture;
  const answer = answerIn(engine, text, { name, input, reference });
  if (typeof answer === "string") return verdictOf("no-code", NO_CODE[answer]);
  const { verdict } = await (fixture.language === "c" ? tryC : tryCpp)(engine, fixture, answer);
  const lacksResult = reference && returnsVoid(answer.head, answer.entry) && !returnsVoid(reference.tokens, name);
  return verdict.passed && lacksResult ? verdictOf("wrong-answer", NO_RESULT) : verdict;
}
