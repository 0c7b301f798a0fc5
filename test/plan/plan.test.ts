import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { renderPrompt } from "../../src/plan/prompt.js";
import { parsePlan, readPlan } from "../../src/plan/read.js";
import { scratch } from "../memfloor.js";

const SHORT = `title: Two refiners
budget_usd: 20
tiers:
  T1: { levels: [O0, O1, O2, O3, Os] }
  T3: { levels: [O0, O3], novel: true }
refiners:
  sonnet: { provider: anthropic, model: claude-sonnet-5 }
  mine: { provider: command, command: [python3, refine.py] }
runs:
  floor:
    refiners: [sonnet]
    tiers: [T1, T3]
    levels: [O0, O3]
    conditions: [intact, alpha, scrambled]
hypotheses: {}
`;

const withHypothesis = (fields) =>
  SHORT.replace("hypotheses: {}", `hypotheses:\n  H: { run: floor, refiner: sonnet, direction: greater, ${fields} }`);

function saved(content) {
  const root = scratch();
  mkdirSync(join(root, "registration"));
  writeFileSync(join(root, "registration/plan.yaml"), content);
  return root;
}

describe("a plan", () => {
  it("has every default written out", () => {
    const plan = parsePlan(SHORT);
    expect(plan.analysis).toMatchObject({ bootstrap: 10_000, permutations: 1000, alpha: 0.05 });
    expect(plan.runs.floor).toMatchObject({ kind: "refine", draws: 1, repeats: 1, prompt: "refine" });
  });

  it.each(["default", "paper"])("can be the %s template", (template) => {
    expect(Object.keys(parsePlan(readFileSync(`assets/templates/${template}.yaml`, "utf8")).runs)).toContain("floor");
  });

  it("reads the same with a byte-order mark, CRLF, no-break spaces, other spellings of levels and an empty section", () => {
    const typed = SHORT.replace("[O0, O3]\n", "[-O0, o3]\n")
      .replace("hypotheses: {}", "hypotheses:")
      .replace("  T1: ", "\u00a0\u00a0T1:\u00a0");
    expect(readPlan(saved(`\ufeff${typed.replaceAll("\n", "\r\n")}`))).toEqual(parsePlan(SHORT));
  });

  it("gives a re-execution its original's design", () => {
    const { runs } = parsePlan(SHORT.replace("hypotheses", "  again: { reexecutes: floor }\nhypotheses"));
    expect(runs.again).toEqual({ ...runs.floor, reexecutes: "floor" });
  });

  it.each([
    [
      "an unknown key",
      SHORT.replace("conditions:", "condtions:"),
      /plan\.yaml:14: .*"condtions".*Did you mean "conditions"/,
    ],
    ["an unknown refiner", SHORT.replace("[sonnet]", "[sonet]"), /plan\.yaml:11: .*Did you mean "sonnet"/],
    ["a key given twice", `${SHORT}title: Again\n`, /plan\.yaml:16: .*unique/],
    ["a level that no tier has", SHORT.replace("levels: [O0, O3]\n", "levels: [O1]\n"), /tier T3 has none/],
    ["pooled tiers", withHypothesis("contrast: both, test: wilcoxon, tiers: [T1, T3]"), /never pooled/],
    [
      "a contrast without its condition",
      withHypothesis("contrast: operations, test: t, tiers: T1"),
      /"operations" is not a condition/,
    ],
    [
      "readability without a judge",
      withHypothesis("measure: readability, contrast: gain, test: t, tiers: T1"),
      /kind: judge/,
    ],
    [
      "a re-execution of another design",
      SHORT.replace("hypotheses", "  again: { reexecutes: floor, draws: 2 }\nhypotheses"),
      /design of its original/,
    ],
  ])("is refused for %s, at its line", (_, text, message) => {
    expect(() => parsePlan(text)).toThrow(message);
  });

  it("is refused unread past its size limit", () => {
    expect(() => readPlan(saved("#".repeat(2 << 20)))).toThrow(/limit of 1 MiB/);
  });

  it("is either read or refused as bad input, however it is mangled", () => {
    const edit = fc.record({
      at: fc.nat(SHORT.length),
      cut: fc.nat(12),
      put: fc.constantFrom("", ":", "{", "]", "\n", "~", "*a", "&a ", "- ", "0", "\t"),
    });
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
        const text = edits.reduce((so, { at, cut, put }) => so.slice(0, at) + put + so.slice(at + cut), SHORT);
        try {
          return parsePlan(text).format === 1;
        } catch (error) {
          return error instanceof InputError;
        }
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

it("puts code into a prompt as it is", () => {
  expect(renderPrompt("a {{code}} b", 'puts("$& {{code}}");')).toBe('a puts("$& {{code}}"); b');
});

it("a mistyped provider gets the nearest name", () => {
  expect(() => parsePlan("title: t\nrefiners: { a: { provider: comand } }")).toThrow(
    'refiners.a.provider: "comand" is not known. Did you mean "command"?',
  );
});

it("keeps the first release's analysis for a study that it registered, and for no other", () => {
  const analysisAfter = (registered) => {
    const root = scratch();
    mkdirSync(join(root, "registration"));
    writeFileSync(join(root, "registration/plan.yaml"), SHORT);
    writeFileSync(join(root, "registration/record.json"), JSON.stringify({ plan: { analysis: registered } }));
    return readPlan(root).analysis;
  };
  expect(analysisAfter({ margin: 0.05 })).toMatchObject({
    pairings: ["site", "declaration"],
    margin: 0.05,
    baseline: "decompiler",
  });
  expect(analysisAfter({ margin: 0.05 })).not.toHaveProperty("margin_share");
  expect(analysisAfter({ baseline: "chance" })).toMatchObject({ margin_share: 0.25, baseline: "chance" });
});
