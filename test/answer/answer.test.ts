import { expect, test } from "vitest";
import { answerOfCall, answerOfView, readAnswer } from "../../src/answer/answer.js";

const HALF = "int half(int x) { return x / 2; }";

test("a finished reply gives its function without the prose around it", () => {
  const answer = readAnswer({ text: `Here it is:\n\`\`\`c\n${HALF}\n\`\`\`\nEnjoy.`, stop: "end" }, {});
  expect(answer).toMatchObject({ kind: "code", target: { name: "half" } });
  expect(answer.code.trim()).toBe(HALF);
});

test.each([
  [HALF, "length", "cut-off"],
  [HALF, "refusal", "refused"],
  ["int half(int x) { return", "end", "cut-off"],
  [" \n", "end", "empty"],
  ["I would halve it.", "end", "no-function"],
])("the reply %j that stopped with %s holds no answer: %s", (text, stop, why) => {
  expect(readAnswer({ text, stop }, {})).toEqual({ kind: "none", why });
});

test("a call's answer is the rewrite, not the input quoted back after it", () => {
  const input = "int func0(int param_1) { return param_1 / 2; }";
  expect(answerOfCall({ input, reply: { text: `${HALF}\n${input}`, stop: "end" } }).target.name).toBe("half");
});

test("a view's answer is the function that the view names", () => {
  expect(answerOfView({ text: `${HALF}\nint twice(int x) { return x * 2; }`, name: "half" }).target.name).toBe("half");
});
