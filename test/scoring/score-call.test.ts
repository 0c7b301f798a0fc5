import { expect, it } from "vitest";
import { answerOfCall, answerOfView } from "../../src/answer/answer.js";
import { readNames } from "../../src/scoring/pairing/paired-names.js";
import { scoreCall } from "../../src/scoring/score-call.js";
import { itemsOf, naming, scoresOf } from "../analysis/evidence.js";

const [item] = itemsOf("T1", 1);
const view = item.levels.O0;
const exact = new Map([["exact", (name, truth) => Number(name === truth)]]);

function callOf(text, stop = "end") {
  const prompt = { item, view, input: view.text };
  const rules = { pairings: ["site"], unnamed: "zero-gain" };
  const raw = readNames({ ...prompt, answer: answerOfView(view) }, rules);
  const call = { ...prompt, answer: answerOfCall({ input: view.text, reply: { text, stop } }) };
  return { ...call, names: readNames(call, rules, raw) };
}

it("scores one call with no study, and says how each score was obtained", () => {
  const reply = naming(["step0", "count0", "total0", "wrong"]);
  const method = { measure: "naming", pairing: "site", metric: "exact" };
  expect(scoreCall(callOf(reply), "refine", exact).filter(({ measure }) => measure === "naming")).toMatchObject([
    { ...method, pairedBy: "site", value: 0.75, standIn: false },
  ]);
  expect(
    scoreCall(callOf(reply, "length"), "refine", exact).filter(({ measure }) => measure === "naming"),
  ).toMatchObject([{ ...method, value: 0, standIn: true }]);
});

it("lets the raw arm's rating stand in for a call with nothing to rate, but not for an invalid rating", () => {
  const raw = scoreCall({ ...callOf(view.text), rating: { outcome: "rated", scores: scoresOf(2) } }, "judge", exact);
  const overall = (outcome) =>
    scoreCall({ ...callOf(""), rating: { outcome, scores: null } }, "judge", exact, raw).find(
      ({ metric }) => metric === "overall",
    );
  expect(overall("nothing-to-rate")).toMatchObject({ value: 2, standIn: true });
  expect(overall("invalid-reply")).toMatchObject({ value: null, standIn: false });
});
