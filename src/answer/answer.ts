import type { CFunction } from "../c/functions.js";
import { type ReplyHint, readReply } from "../c/reply/reply.js";

/**
 * Why a model stopped writing. `length` also covers a prompt that does not fit the model's context. `error` is a call
 * that kept failing while the model answered others.
 */
export type Stop = "end" | "length" | "refusal" | "error";

export interface CodeAnswer {
  kind: "code";
  /** The target and all that it needs from the reply, with no prose, fence or `main`. */
  code: string;
  /** The function that answers the prompt. Its spans are offsets into `code`. */
  target: CFunction;
}

export interface NoAnswer {
  kind: "none";
  why: "refused" | "error" | "cut-off" | "empty" | "no-function" | "too-large";
}

/** What a reply holds: code, or the reason why it holds none. */
export type Answer = CodeAnswer | NoAnswer;

const UNFINISHED = { length: "cut-off", refusal: "refused", error: "error" } as const;

/**
 * Reads a reply, and never throws. A reply that the model did not finish holds no answer, even with a whole function
 * in it: that function may be a draft, or the input quoted back.
 */
export function readAnswer({ text, stop }: { text: string; stop: Stop }, hint: ReplyHint): Answer {
  if (stop !== "end") return { kind: "none", why: UNFINISHED[stop] };
  const found = readReply(text, hint);
  return found.kind === "function" ? { ...found, kind: "code" } : { kind: "none", why: found.kind };
}

/** The answer in one call of a study. Naming, judging, executing and `show` all get it here, so they cannot disagree. */
export function answerOfCall({ input, reply }: { input: string; reply: { text: string; stop: Stop } }): Answer {
  return readAnswer(reply, { input });
}

/** The raw arm's answer: the decompiler's own text, taken as a finished reply. */
export function answerOfView({ text, name }: { text: string; name: string }): Answer {
  return readAnswer({ text, stop: "end" }, { input: text, name });
}
