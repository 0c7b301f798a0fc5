import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatCsv } from "../../src/report/csv.js";

test("a text that a spreadsheet would compute is marked as text, and a negative number stays a number", () => {
  expect(formatCsv([["=1+1", "@A1", " -x", "+y", -0.5, null, "a;=b"]])).toBe(`'=1+1,'@A1,' -x,'+y,-0.5,,"a;=b"\n`);
});

test("another CSV reader gets every other text back unchanged", () => {
  const text = fc.string({ unit: fc.constantFrom("a", ",", '"', "\n", "\r", " ", "é", "=") }).map((rest) => `x${rest}`);
  fc.assert(
    fc.property(fc.array(fc.tuple(text, text)), (rows) => {
      expect(parse(formatCsv(rows))).toEqual(rows);
    }),
    { seed: 1 },
  );
});
