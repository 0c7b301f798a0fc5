import { twinEdit } from "../../ablation/twin/edit.js";
import { type Answer, readAnswer } from "../../answer/answer.js";
import type { TwinOutcome } from "../../base/vocabulary.js";
import { endOfLine, type Span, tokenize } from "../../c/tokens.js";
import { termsOfAnswer, twinJudge } from "./twin-outcome.js";

/** A twin's edit, and what one reply made of it. */
export interface TwinReading {
  outcome: TwinOutcome;
  /** The edited token, before and after. */
  from: string;
  to: string;
  /** The line with that token in the intact text, and in the twin. */
  originalLine: string;
  twinLine: string;
  /** The line of the reply that has the one or the other. Null if it has neither. */
  replyLine: string | null;
}

const lineAt = (text: string, { start }: Span): string =>
  text.slice(text.lastIndexOf("\n", start) + 1, endOfLine(text, start)).trim();

/** What a reply did with the twin `input`. Undefined if that is no twin of `intact`. */
export function readTwin(intact: string, input: string, reply: string | Answer): TwinReading | undefined {
  const answer = typeof reply === "string" ? readAnswer({ text: reply, stop: "end" }, { input }) : reply;
  const edit = twinEdit(tokenize(intact), input);
  if (!edit) return undefined;
  const { from, to } = edit;
  const find = termsOfAnswer(answer);
  const outcome = twinJudge(edit).outcomeOf(find);
  const code = answer.kind === "code" ? answer.code : "";
  // The value may stand in several lines. Take the one that is as far into the reply as the edit is into the twin.
  const distance = ({ start }: Span): number => Math.abs(start / code.length - to.start / input.length);
  const found = outcome === "neither" ? [] : find(outcome === "followed" ? edit.changed : edit.original);
  const [nearest] = found.map(({ token }) => token).sort((a, b) => distance(a) - distance(b));
  const lines = { originalLine: lineAt(intact, from), twinLine: lineAt(input, to) };
  return { outcome, from: from.text, to: to.text, ...lines, replyLine: nearest ? lineAt(code, nearest) : null };
}
