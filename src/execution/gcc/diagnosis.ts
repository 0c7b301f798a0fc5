import type { Finished } from "../../sandbox/sandbox.js";
import { type Verdict, verdictOf } from "../verdict.js";

/** What assets/sandbox/finish.c writes. */
const FINISH_MARK = "the test has finished";

export const succeeded = ({ ending }: Finished): boolean => ending.kind === "exit" && ending.code === 0;

/** Drops gcc's "did you mean", which depends on what other units the same process has read. */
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
