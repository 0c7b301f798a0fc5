import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readTestSet } from "../../src/corpus/test-set.js";
import { scratch } from "../memfloor.js";
import { benchRow, evalRow } from "../reexec/rows.js";

function read(content) {
  const path = join(scratch(), "set.json");
  writeFileSync(path, content);
  return readTestSet(path);
}
const lines = (records, end = "\n") => records.map((record) => JSON.stringify(record)).join(end);

describe("readTestSet", () => {
  it("reads an array, and JSON Lines with a byte-order mark, CRLF and blank lines, alike", () => {
    const records = [evalRow({ task_id: 4, type: "O3" }), evalRow({ task_id: 5, type: "-o1" })];
    const expected = [
      { task: 4, level: "O3", name: "func0", language: "c" },
      { task: 5, level: "O1" },
    ];
    expect(read(JSON.stringify(records, null, 4))).toMatchObject(expected);
    expect(read(`\uFEFF${lines(records, "\r\n\r\n")}\r\n`)).toMatchObject(expected);
  });

  it("gives the levels of one decompile-bench function one task, and its C++ twin another", () => {
    const records = [{ index: 7 }, { index: 8, language: "C++" }, { index: 9, opt: "O2" }].map(benchRow);
    expect(read(lines(records)).map(({ task, language, name }) => [task, language, name])).toEqual([
      [0, "c", "add"],
      [1, "cpp", "add"],
      [0, "c", "add"],
    ]);
  });

  it.each([
    ["", /holds no records/],
    ["[1]", /row 1 is not a record/],
    ['[{"c_func": ""', /not valid JSON/],
    [`${lines([evalRow()])}\n{`, /line 2 is not valid JSON/],
    [lines([evalRow(), evalRow({ type: "O7" })]), /line 2: "type" must be one of O0/],
    [lines([benchRow({ func_name: undefined })]), /line 1: "func_name" is missing/],
  ])("names the place and the cause of a fault (%#)", (content, message) => {
    expect(() => read(content)).toThrow(message);
  });
});
