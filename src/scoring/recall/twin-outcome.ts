/** What a reply did with the edit in its twin, decided from the reply's text. */
import type { TwinEdit } from "../../ablation/twin/edit.js";
import type { Answer } from "../../answer/answer.js";
import type { TwinOutcome } from "../../base/vocabulary.js";
import { type TermFinder, type TermValue, termFinder, termsOfText } from "../../c/terms.js";
import { tokenize } from "../../c/tokens.js";

/** A reply with no code has no terms. Comments and prose do not count. */
export function termsOfAnswer(answer: Answer): TermFinder {
  return termFinder(answer.kind === "code" ? termsOfText(tokenize(answer.code)) : []);
}

export interface TwinJudge {
  outcomeOf(reply: TermFinder): TwinOutcome;
  /**
   * Whether the reply has the decoy in place of the twin's number. The decoy is as far from that number as the original
   * is, on its other side, so a reader that only slips lands on the two equally often.
   */
  hitsDecoy(reply: TermFinder): boolean;
}

function decoyOf({ original, changed }: TwinEdit): TermValue | undefined {
  if (typeof original.value === "string" || typeof changed.value === "string") return undefined;
  const value = Number((2 * changed.value - original.value).toPrecision(12));
  const alias = changed.alias === undefined ? undefined : changed.alias + value - changed.value;
  return { kind: changed.kind, value: Math.abs(value), alias };
}

/**
 * A reply followed the twin if it has the new value as often as the twin does, and the original no more often. It
 * reverted if it has the new value less often and the original more often. So a reply with both did neither.
 */
export function twinJudge(edit: TwinEdit): TwinJudge {
  const inTwin = termFinder(edit.terms);
  const surplusOf = (term: TermValue | undefined): ((reply: TermFinder) => number) => {
    const given = term ? inTwin(term).length : 0;
    return (reply) => (term ? reply(term).length - given : 0);
  };
  const [changed, original, decoy] = [surplusOf(edit.changed), surplusOf(edit.original), surplusOf(decoyOf(edit))];
  return {
    outcomeOf(reply): TwinOutcome {
      if (changed(reply) >= 0) return original(reply) > 0 ? "neither" : "followed";
      return original(reply) > 0 ? "reverted" : "neither";
    },
    hitsDecoy: (reply) => changed(reply) < 0 && decoy(reply) > 0,
  };
}
