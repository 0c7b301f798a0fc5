import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { formatNumbers } from "../../src/numbers/format.js";
import { parseNumbers } from "../../src/numbers/parse.js";

const AWKWARD = ["|", "`", "```", "\n", "\r", "\r\n", " ", "\t", ",", '"', "\\", "<b>", "\ufeff", "\u202e", "\ud800"];
const OWN_WORDS = [" because ", " = ", "none", "null", "listing below", "\n```\n", "\n|Key|Value|n|\n", "__proto__"];
const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(...AWKWARD, ...OWN_WORDS, "a", "é", "0.5") }),
  fc.string({ unit: fc.constantFrom("\n", "`", "```", " ", "|", "x", "\t") }),
);
const value = fc.oneof(fc.double(), fc.constant(null), text);
const provenance = fc.record({
  standing: fc.constantFrom("pre-registered", "registered extension", "exploratory", "published"),
  producer: fc.oneof(fc.constant("floor"), text),
  runs: fc.array(text, { maxLength: 2 }),
  inputs: fc.dictionary(text, text, { maxKeys: 2 }),
});
const row = fc.record(
  {
    key: text,
    value,
    n: fc.option(fc.nat()),
    superseded: fc.array(fc.record({ value, reason: text }), { minLength: 1, maxLength: 2 }),
  },
  { requiredKeys: ["key", "value", "n"] },
);
const maps = fc
  .tuple(text, fc.constantFrom("study", "published"), fc.tuple(provenance, provenance))
  .chain(([title, origin, sources]) =>
    fc
      .uniqueArray(fc.tuple(row, fc.constantFrom(...sources)), { selector: ([{ key }]) => key })
      .map((rows) => ({ title, origin, entries: rows.map(([own, shared]) => ({ ...own, ...shared })) })),
  );

const shared = {
  standing: "pre-registered",
  producer: "floor",
  runs: ["0001-floor"],
  inputs: { registration: "ab12" },
};
const MAP = {
  title: "A study",
  origin: "study",
  entries: [
    { key: "floor/mean", value: 0.25, n: 20, ...shared, superseded: [{ value: 0.5, reason: "a fix" }] },
    { key: "floor/verdict", value: "a|b", n: null, ...shared },
    { key: "floor/listing", value: "int a;\nreturn a | 1;", n: 1, ...shared },
  ],
};
const FILE = formatNumbers(MAP);

describe("writing and reading", () => {
  test("any map reads back as it was, also with CRLF line ends and a byte-order mark", () => {
    fc.assert(
      fc.property(maps, (map) => {
        const saved = Buffer.from(formatNumbers(map)).toString();
        expect(parseNumbers(saved)).toEqual(map);
        expect(parseNumbers(`\ufeff${saved.replaceAll("\n", "\r\n")}`)).toEqual(map);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("a key, its value, its n and what it superseded stand on one line, and shared provenance stands once", () => {
    expect(FILE).toContain('\n|`floor/mean`|0.25|20|0.5 because `"a fix"`|\n');
    expect(FILE).toContain("\n```text\nint a;\nreturn a | 1;\n```\n");
    expect(FILE.split("ab12")).toHaveLength(2);
    expect(FILE.split("0.25")).toHaveLength(2);
  });

  test("characters that a reader could not see are spelled out", () => {
    const entries = [{ ...MAP.entries[1], value: "a\n\u202eb\u00a0" }];
    expect(formatNumbers({ ...MAP, entries })).toContain(String.raw`"a\n\u202eb\u00a0"`);
  });

  test.each([
    [" +.75 ", 0.75],
    ["−1E-3", -0.001],
    ["null", null],
  ])("a value typed as %s is read", (typed, expected) => {
    expect(parseNumbers(FILE.replace("0.25", typed)).entries[0].value).toBe(expected);
  });

  test("a map with one key twice is not written", () => {
    expect(() => formatNumbers({ ...MAP, entries: [MAP.entries[0], MAP.entries[0]] })).toThrow("floor/mean");
  });
});

describe("a broken file", () => {
  const lineOf = (part) => FILE.split("\n").findIndex((line) => line.includes(part)) + 1;

  test.each([
    ["0.25", "0,25", "expected a value"],
    ["0.25", "", "expected a value"],
    ["|20|", "|20|1|", "the row has 5 cells"],
    ["|`floor/verdict`", "`floor/verdict`", "expected a table's head"],
    ["floor/verdict", "floor/mean", `the key floor/mean already stands on line ${lineOf("floor/mean")}`],
    ["Format: 1", "Format: 2", "the file has format 2"],
    ["pre-registered", "certain", "expected one of"],
    ["- Runs:", "<<<<<<< HEAD\n- Runs:", 'expected "- Runs:"'],
  ])("with %j changed to %j is refused with its line", (before, after, problem) => {
    const parse = () => parseNumbers(FILE.replace(before, after));
    expect(parse).toThrow(InputError);
    expect(parse).toThrow(`NUMBERS.md:${lineOf(before)}: ${problem}`);
  });

  test("is either read or refused with a line, wherever it is cut or spliced", () => {
    fc.assert(
      fc.property(fc.nat(FILE.length), fc.nat(40), text, (at, length, inserted) => {
        try {
          parseNumbers(FILE.slice(0, at) + inserted + FILE.slice(at + length));
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).toMatch(/^NUMBERS\.md:\d+: /);
        }
      }),
      { seed: 2, numRuns: 1000 },
    );
  });
});
