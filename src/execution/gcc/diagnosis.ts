import type { ReplyReading } from "../../c/reply/reply.js";
import type { Finished } from "../../sandbox/sandbox.js";
import type { Outcome, Verdict } from "../verdict.js";

const MAX_DETAIL = 200;
/** What assets/sandbox/finish.c writes. */
const FINISH_MARK = "the test has finished";

export function verdictOf(outcome: Outcome, detail?: string): Verdict {
  const compiled = outcome !== "no-code" && outcome !== "compile-error" && outcome !== "link-error";
  const verdict = { outcome, compiled, passed: outcome === "passed" };
  return detail ? { ...verdict, detail: detail.replace(/\p{Cc}/gu, " ").slice(0, MAX_DETAIL) } : verdict;
}

export const succeeded = ({ ending }: Finished): boolean => ending.kind === "exit" && ending.code === 0;

/** gcc's guesses depend on what else it has read. */
export const withoutAdvice = (message: string): string => message.replace(/; did you mean .*/, "");

/** Why a compiler or linker gave up. */
export function firstError({ ending, stderr }: Finished): string {
  if (ending.kind === "timeout") return "the compiler ran out of time";
  const text = stderr.toString();
  const found =
    /(?:undefined reference|multiple definition)[^;\n]*/.exec(text)?.[0] ?? /[Ee]rror: (.*)/.exec(text)?.[1];
  return withoutAdvice(found ?? text.trim().split("\n").at(-1) ?? "") || "the compiler failed";
}

/** The verdict on a test program that was built and run. */
export function verdictOfRun({ ending, stderr, report }: Finished): Verdict {
  switch (ending.kind) {
    case "timeout":
      return verdictOf("timeout", ending.clock === "cpu" ? "out of processor time" : "still waiting at the time limit");
    case "output-limit":
      return verdictOf("crash", "printed more than the limit");
    case "signal": {
      const assertion = ending.signal === "SIGABRT" ? /Assertion [`'].*/.exec(stderr.toString())?.[0] : undefined;
      return assertion ? verdictOf("wrong-answer", assertion) : verdictOf("crash", ending.signal);
    }
    case "exit":
      if (ending.code !== 0) return verdictOf("wrong-answer", `exit status ${ending.code}`);
      return report.includes(FINISH_MARK)
        ? verdictOf("passed")
        : verdictOf("wrong-answer", "exited before the test had finished");
  }
}

/** A `void` function passes a test of its result only on what happens to be left in a register. */
export const NO_RESULT = "it is declared void, and the original returns a value";

/** Why a reply has nothing to run. */
export const NO_CODE: Record<Exclude<ReplyReading["kind"], "function">, string> = {
  empty: "the reply is empty",
  "no-function": "the reply holds no function",
  "cut-off": "the reply ends before its function does",
  "too-large": "the reply is past the limit on size or nesting",
};
