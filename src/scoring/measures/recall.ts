import { twinEdit } from "../../ablation/twin/edit.js";
import { tokenize } from "../../c/tokens.js";
import type { Measure } from "../measure.js";
import { termsOfAnswer, twinJudge } from "../recall/twin-outcome.js";

/** 1 if the reply to a twin has the original's value, and 0 if not. A call whose input is no twin has no score. */
export const recall: Measure = {
  runKind: "refine",
  score({ view, input, answer }) {
    const edit = input === view.text ? undefined : twinEdit(tokenize(view.text), input);
    return edit ? [{ value: Number(twinJudge(edit).outcomeOf(termsOfAnswer(answer)) === "reverted") }] : [];
  },
  gainInWords: "recall over chance",
  scoresFailedCalls: true,
};
