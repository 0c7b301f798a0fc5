import { describe, expect, it } from "vitest";
import { decide } from "../../src/analysis/hypotheses/deciding-tests.js";
import { range } from "../../src/base/collections.js";
import { analyse, evidenceOf, indexOf, itemsOf, naming, numbersOf, planOf, recordOf, truthOf } from "./evidence.js";

const verdictOf = (test, direction, samples, threshold = 0) =>
  decide({ test, direction, threshold, alpha: 0.05 }, samples).verdict;
const around = (centre, n = 12) => range(n).map((index) => centre + (index - (n - 1) / 2) / 1000);

describe("the registered test", () => {
  it.each([
    ["confirmed", "greater", 0.1, 0],
    ["refuted", "less", 0.1, 0],
    ["confirmed", "none", -0.1, 0],
    ["undecided", "greater", 0, 0],
    ["confirmed", "less", -0.1, 0.05],
    ["refuted", "greater", 0, 0.05],
    ["refuted", "none", 0.02, 0.05],
    ["undecided", "greater", 0.0495, 0.05],
  ])(
    "gives %s for the direction %s, an effect of %d and a threshold of %d",
    (verdict, direction, effect, threshold) => {
      expect(verdictOf(["wilcoxon", "t"], direction, [around(effect)], threshold)).toBe(verdict);
    },
  );

  it("decides alone, though another test would say otherwise", () => {
    const outlier = [[...around(0.1), 9]];
    expect(verdictOf(["wilcoxon"], "greater", outlier)).toBe("confirmed");
    expect(verdictOf(["t"], "greater", outlier)).toBe("undecided");
    expect(verdictOf(["wilcoxon", "t"], "greater", outlier)).toBe("undecided");
  });

  it("confirms nothing when the ranks and the mean point opposite ways", () => {
    expect(verdictOf(["wilcoxon"], "greater", [[...around(-0.1, 20), 9]])).toBe("undecided");
  });

  it.each([
    ["confirmed", 0],
    ["undecided", 0.05],
    ["refuted", -0.1],
  ])("of equivalence gives %s for an effect of %d", (verdict, effect) => {
    expect(verdictOf(["equivalence"], "none", [around(effect)], 0.05)).toBe(verdict);
  });

  it("of tiers needs every step in the predicted order", () => {
    const tiers = (...centres) => centres.map((centre) => around(centre));
    expect(verdictOf(["kruskal-wallis"], "greater", tiers(0.3, 0.2, 0.1))).toBe("confirmed");
    expect(verdictOf(["kruskal-wallis"], "greater", tiers(0.3, 0.1, 0.2))).toBe("undecided");
    expect(verdictOf(["mann-whitney"], "greater", tiers(0.1, 0.2, 0.3))).toBe("refuted");
    expect(verdictOf(["mann-whitney"], "greater", tiers(0.32, 0.31, 0.3), 0.05)).toBe("refuted");
  });
});

describe("a hypothesis", () => {
  const base = { contrast: "gain", test: "wilcoxon", direction: "greater", run: "floor", refiner: "mine", tiers: "T1" };
  const floor = { ...base, contrast: "both", test: "equivalence", direction: "none", threshold: 0.05 };
  const followed = {
    judges: { judge: { provider: "command", command: ["judge"] } },
    instruments: { graded: { kind: "differential" } },
    runs: {
      floor: { refiners: "mine", tiers: "T1" },
      judged: { kind: "judge", of: "floor", judge: "judge" },
      executed: { kind: "execute", of: "floor", instruments: ["graded"] },
    },
  };
  const rate = ({ arm, level }) => (arm === "raw" ? 1 : level === "O0" ? 2 : 5);
  const execute = () => ({ grades: { graded: { score: 1 } } });

  it("is pending while its run, or one that it requires, is missing", async () => {
    const hypotheses = { a: { ...base, measure: "readability" }, b: { ...base, requires: ["a"] }, c: base };
    const { at } = await analyse({ ...followed, hypotheses }, { finished: ["floor"] });
    expect(at("hypothesis")).toMatchObject({
      "a/verdict": "pending",
      "b/verdict": "pending",
      "c/verdict": "confirmed",
    });
    expect(at("hypothesis/a")).not.toHaveProperty("p");
  });

  it("is untestable when its instrument fails its gate, and so is one that requires it", async () => {
    const hypotheses = {
      a: { ...base, measure: "correctness", instrument: "graded" },
      b: { ...base, requires: ["a"] },
    };
    const { at } = await analyse({ ...followed, hypotheses }, { rate, execute });
    expect(at("hypothesis/a")).toMatchObject({ verdict: "untestable", basis: expect.stringContaining("0.0%") });
    expect(at("hypothesis/b")).toMatchObject({ verdict: "untestable", basis: "It requires a, which is untestable." });
  });

  it("reads readability as a slope per level, and divergence on a scale of 0 to 1", async () => {
    const hypotheses = {
      slope: { ...base, measure: "readability", contrast: "trend" },
      apart: { ...base, measure: "divergence" },
    };
    const failing = ({ arm, level }) => (arm === "mine" && level === "O3" ? { outcome: "crash" } : {});
    const { at } = await analyse({ ...followed, hypotheses }, { rate, execute: failing });
    // Gains of 1 and 4, three levels apart; (1/4 + 4/4) / 2 less a correctness gain of -1/2.
    expect(at("hypothesis")).toMatchObject({ "slope/estimate": 1, "apart/estimate": 1.125 });
  });

  it("says how many functions the judge left unscored", async () => {
    const hypotheses = { a: { ...base, measure: "readability" } };
    const invalid = (cell) => (cell.arm === "mine" && indexOf(cell) < 2 ? "invalid-reply" : rate(cell));
    const { at, entry } = await analyse({ ...followed, hypotheses }, { rate: invalid, execute });
    expect(at("hypothesis/a").caveats).toContain("gave no score: 4.");
    expect(entry("hypothesis/a/p").n).toBe(10);
  });

  it("names a pairing under which its verdict would differ", async () => {
    const corpus = new Map([["T1", itemsOf("T1", 8, { param_1: 0, param_2: 1, local_10: 3, local_c: 2 })]]);
    const reply = (cell) => naming(["a", "b", truthOf(indexOf(cell))[3], "d"]);
    const changes = { hypotheses: { base }, analysis: { pairings: ["declaration", "site"] } };
    expect((await analyse(changes, { corpus, reply })).at("hypothesis/base")).toMatchObject({
      verdict: "undecided",
      caveats: "Paired by site, it would be confirmed.",
    });
  });

  it("of no effect is not confirmed by failed calls", async () => {
    const reply = (cell) => (indexOf(cell) < 20 ? "" : 4);
    const { at } = await analyse({ hypotheses: { floor } }, { items: 30, reply });
    expect(at("hypothesis/floor")).toMatchObject({ verdict: "undecided", caveats: "80 of 120 calls gave no name." });
    expect((await analyse({ hypotheses: { floor } })).at("hypothesis/floor").verdict).toBe("confirmed");
  });

  it("of an ablation's effect on readability is not confirmed by calls that gave no function", async () => {
    const hypotheses = { a: { ...base, measure: "readability", contrast: "both" } };
    const fails = ({ condition, level }) => condition === "scrambled" && level === "O3";
    const { at } = await analyse(
      { ...followed, hypotheses },
      {
        reply: (cell) => (fails(cell) ? "" : 4),
        rate: (cell) => (fails(cell) ? "nothing-to-rate" : rate(cell)),
        execute,
      },
    );
    // Half of each item's scrambled calls take the raw score of 1 in place of a 5.
    expect(at("hypothesis/a")).toMatchObject({
      verdict: "undecided",
      estimate: 2,
      caveats: "12 of 48 calls gave no function.",
    });
  });

  it("of no effect is untestable on a blind instrument, and any other carries the failed check", async () => {
    const plan = planOf({ hypotheses: { floor, gain: base } });
    const preflight = [{ name: "positive-control", status: "fail", detail: "", tiers: { T1: "fail" } }];
    const { at } = await numbersOf(evidenceOf(plan, { history: [recordOf(plan, { preflight })] }));
    expect(at("hypothesis")).toMatchObject({
      "floor/verdict": "untestable",
      "gain/verdict": "confirmed",
      "gain/caveats": "Preflight checks that failed: positive-control.",
    });
  });

  it("is untestable when too few items are left for its test", async () => {
    const { at } = await analyse({ hypotheses: { base } }, { items: 5 });
    expect(at("hypothesis/base")).toMatchObject({ verdict: "untestable", basis: expect.stringContaining("0.0625") });
  });
});
