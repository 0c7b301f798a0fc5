import type { Engine, Job } from "../execution/engine.js";
import { conventionPrototype, type Fixture, jobOf, referenceHead } from "./fixture.js";
import { joinedProgram } from "./upstream-verdict.js";

/** A stub does no work, so one that needs longer than this has sent the test into a loop. */
const STUB_CPU_MS = 250;

/** C stubs meet the test at the calling convention, so these few serve every signature. */
const C_STUBS = {
  "returns 0": "long stub(void) { return 0; }",
  "returns 1": "long stub(void) { return 1; }",
  "returns 0.0": "double stub(void) { return 0; }",
  "returns its first argument": "long stub(long first) { return first; }",
  "returns an empty buffer": "#include <stdlib.h>\nvoid *stub(void) { return calloc(1, 4096); }",
  "does nothing": "void stub(void) {}",
} as const;

function stubsFor(returned: readonly string[]): (keyof typeof C_STUBS)[] {
  if (returned.includes("*")) return ["returns 0", "returns its first argument", "returns an empty buffer"];
  if (returned.includes("void")) return ["does nothing"];
  if (returned.includes("float") || returned.includes("double")) return ["returns 0.0"];
  return ["returns 0", "returns 1", "returns its first argument"];
}

function stubJobs(fixture: Fixture): [string, Job][] {
  const { name } = fixture;
  const head = referenceHead(fixture);
  const texts = head.map(({ text }) => text);
  const returned = texts.slice(0, texts.indexOf(name));
  if (fixture.language === "c") {
    const prototype = conventionPrototype(fixture);
    return stubsFor(returned).map((does) => [
      does,
      { ...jobOf(fixture, C_STUBS[does], "stub", prototype), headers: "" },
    ]);
  }
  const [does, body] = returned.at(-1) === "void" ? ["does nothing", "{}"] : ["returns {}", "{ return {}; }"];
  return head.length > 0 ? [[does, jobOf(fixture, `${texts.join(" ")} ${body}`, name, "")]] : [];
}

/** What a stub does that passes the test, if one does. A pass of such a test says nothing about a candidate. */
export async function passingStub(engine: Engine, fixture: Fixture): Promise<string | undefined> {
  const stubs = stubJobs(fixture);
  const trials = await Promise.all(stubs.map(([, job]) => engine.trial({ ...job, cpuMs: STUB_CPU_MS })));
  return stubs[trials.findIndex(({ verdict }) => verdict.passed)]?.[0];
}

/** Why the reference source fails its own test here, if it does: a missing library, say. No model is to blame for that. */
export async function referenceFailure(engine: Engine, fixture: Fixture): Promise<string | undefined> {
  const { verdict, exitedZero } = await engine.trial(joinedProgram(fixture, fixture.source));
  return exitedZero ? undefined : `${verdict.outcome}: ${verdict.detail}`;
}
