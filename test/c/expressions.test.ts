import { expect, test } from "vitest";
import { endsOperand, operandEnd } from "../../src/c/expressions.js";
import { tokenize } from "../../src/c/tokens.js";

test.each([
  ["a * b", true],
  ["f(x) * b", true],
  ["(a + 1) * b", true],
  ["a[1] * b", true],
  ["i++ * b", true],
  ["sizeof(int) * b", true],
  ["x = * b", false],
  ["return * b", false],
  ["if (x) * b", false],
  ["(int) * b", false],
  ["(_DWORD) * b", false],
  ["(undefined (*) [16]) * b", false],
])("the last star of %s multiplies: %s", (code, multiplies) => {
  const tokens = tokenize(code);
  expect(endsOperand(tokens, tokens.length - 3)).toBe(multiplies);
});

test("an operand takes in its casts, prefixes, subscripts and members", () => {
  const code = "-(long)*(node *)list[i + 1].next->value + 2";
  const tokens = tokenize(code);
  expect(code.slice(tokens[operandEnd(tokens, 0)].end)).toBe(" + 2");
});
