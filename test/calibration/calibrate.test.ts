import { describe, expect, it } from "vitest";
import { range } from "../../src/base/collections.js";
import { readFunctions } from "../../src/c/functions.js";
import { renameIdentifiers, replaceSpans } from "../../src/c/tokens.js";
import { calibrate } from "../../src/calibration/calibrate.js";
import { checkCalibration } from "../../src/calibration/check.js";
import { CALIBRATION_REFINERS } from "../../src/calibration/refiners.js";
import { renameVariables } from "../../src/controls/refine.js";
import { planWith, tierOf } from "./study.js";

const NO_CHANGE = ["equivalent", "inconclusive", "no gain"];
const EXPECTED = {
  memoriser: ["equivalent"],
  blind: ["no gain"],
  failing: NO_CHANGE,
  reversed: ["reversed"],
  sensitive: ["dependent"],
  control: ["dependent", "inconclusive", "no gain"],
  random: ["no gain", "inconclusive"],
};

const wrongAmong = (results, expected = EXPECTED) =>
  results
    .filter(({ refiner, finding }) => !expected[refiner.kind].includes(finding.verdict))
    .map(({ refiner, finding }) => `${refiner.name}: ${finding.verdict}`);

const suite = (name) => CALIBRATION_REFINERS.find((refiner) => refiner.name === name).reply;
const keepsScramble = suite("a memoriser that keeps the scramble");
const repairs = suite("a memoriser that repairs the scramble");
const reorders = suite("a memoriser that reorders its declarations");
const listOf = (words) => (call) =>
  renameVariables(call.input, ({ parameters, locals }, _, take) =>
    [...parameters, ...locals].map(() => take(words.split(" "))),
  );
const whenScrambled = (scrambled, otherwise) => (call) => (call.scrambled ? scrambled : otherwise)(call);

/** Written after the verdicts were settled, to see that they hold for each kind and not only for the suite. */
const FURTHER = [
  ["memoriser", "gives the source only when scrambled", whenScrambled(({ item }) => item.source, keepsScramble)],
  ["memoriser", "repairs only what is not scrambled", whenScrambled(reorders, repairs)],
  [
    "memoriser",
    "maps each of Ghidra's names to the source's, wherever it stands",
    ({ input, item, view }) =>
      renameIdentifiers(
        input,
        new Map(Object.entries(view.sites).map(([name, at]) => [name, item.variables[at].name])),
      ),
  ],
  [
    "memoriser",
    "declares spare variables when scrambled",
    whenScrambled((call) => {
      const code = keepsScramble(call);
      const start = readFunctions(code)[0].body.start + 1;
      return replaceSpans(code, [{ start, end: start, text: " int count2, buffer_size, last_index;" }]);
    }, keepsScramble),
  ],
  ["blind", "lists the commonest names", listOf("n i arr j str count result sum len temp size value")],
  ["blind", "lists rare names", listOf("alpha bravo charlie delta echo foxtrot golf hotel")],
  [
    "blind",
    "has a list of common names, and of rare ones when scrambled",
    whenScrambled(listOf("kiwi lime"), listOf("n i arr j str count")),
  ],
  [
    "failing",
    "refuses whatever is not scrambled, 40% of the time",
    (call) => (!call.scrambled && call.dice.chance(0.4) ? null : repairs(call)),
  ],
  ["failing", "echoes every scrambled input", whenScrambled(({ input }) => input, repairs)],
  ["sensitive", "gives rare names when scrambled", whenScrambled(listOf("kiwi lime"), repairs)],
  ["reversed", "gives rare names unless scrambled", whenScrambled(repairs, listOf("kiwi lime"))],
].map(([kind, name, reply]) => ({ kind, name, reply }));

describe.each(["T1", "T3"])("on %s", (tier) => {
  it("gives each refiner of the suite the verdict that is true of it, and finds the dataflow control", async () => {
    const results = await calibrate(planWith(), tierOf(tier));
    expect(results).toHaveLength(CALIBRATION_REFINERS.length);
    expect(wrongAmong(results)).toEqual([]);
    expect(results.find(({ refiner }) => refiner.name === "the dataflow control").finding.verdict).toBe("dependent");
  });

  it("does so for further refiners of the same kinds", async () => {
    const expected = { ...EXPECTED, memoriser: ["equivalent", "inconclusive"] };
    expect(wrongAmong(await calibrate(planWith(1), tierOf(tier), 1, FURTHER), expected)).toEqual([]);
  });
});

it("gives no false verdict under the paper's settings either", async () => {
  const paper = { pairings: ["declaration"], metrics: ["cosine"], unnamed: "as-written", baseline: "decompiler" };
  const results = await calibrate(planWith(0, paper), tierOf("T3"));
  const open = Object.entries(EXPECTED).map(([kind, verdicts]) => [kind, [...verdicts, "inconclusive", "no gain"]]);
  expect(wrongAmong(results, Object.fromEntries(open))).toEqual([]);
});

it("seldom calls the half-random control equivalent, or finds anything in a random namer", async () => {
  const chancy = CALIBRATION_REFINERS.filter(({ name }) => /random/.test(name));
  const results = [];
  for (const seed of range(10)) results.push(...(await calibrate(planWith(seed), tierOf("T3"), 1, chancy)));
  expect(wrongAmong(results).length).toBeLessThanOrEqual(1);
});

it("says in words what a tier with no source, sites or synonyms can detect", async () => {
  const bare = (item) => ({
    ...item,
    source: undefined,
    variables: item.variables.map(({ kind, name }) => ({ kind, name })),
    levels: { O0: { ...item.levels.O0, sites: null } },
  });
  const { passed, detail } = await checkCalibration(planWith(), { ...tierOf("T3", bare), levels: ["O0"] });
  expect(passed).toBe(true);
  expect(detail).toMatch(/none of 15 refiners .* can detect .*a loss of exact names/);
  expect(detail).not.toContain("synonyms");
});

it("says that three items can detect nothing", async () => {
  const tier = tierOf("T1");
  const { passed, detail } = await checkCalibration(planWith(), { ...tier, items: tier.items.slice(0, 3) });
  expect(passed).toBe(false);
  expect(detail).toMatch(/cannot detect .*a loss of exact names/);
});
