import { describe, expect, it } from "vitest";
import { analyse, indexOf, itemsOf, planOf } from "./evidence.js";

const command = { provider: "command", command: ["refine"] };
const floor = { refiners: "mine", tiers: "T1" };

describe("two arms", () => {
  const refiners = { mine: command, yours: command };
  const reply = ({ arm, level }) => (arm === "mine" ? (level === "O0" ? 4 : 0) : 1);

  it("are paired across runs, on the levels that they share", async () => {
    const runs = { floor, other: { ...floor, refiners: "yours", levels: "O0" } };
    const { at } = await analyse({ refiners, runs }, { reply });
    expect(at("pair/floor/mine/other/yours/T1")).toMatchObject({ relation: "refiners", paired: "yes" });
    expect(at("comparison/floor/mine/other/yours/T1")).toMatchObject({ "gain/estimate": 0.75, "both/estimate": 0 });
  });

  it.each([
    ["prompt (refine and terse)", { refiners: "mine", prompt: "terse" }, command],
    ["model", { refiners: "yours" }, { provider: "command", command: ["other"] }],
    [
      "settings (input), prompt (refine and terse)",
      { refiners: "yours", prompt: "terse" },
      { ...command, input: "code" },
    ],
    ["nothing but sampling", { refiners: "yours", draws: 2 }, { ...command, concurrency: 1 }],
  ])("are compared item by item, and are said to differ in %s", async (differs, changes, yours) => {
    const plan = { refiners: { mine: command, yours }, runs: { floor, other: { ...floor, ...changes } } };
    const { at } = await analyse(plan, { reply: ({ run }) => (run === "floor" ? 1 : 3) });
    const place = `floor/mine/other/${changes.refiners}/T1`;
    expect(at(`pair/${place}`)).toMatchObject({ paired: "yes", differs });
    expect(at(`comparison/${place}`)["gain/estimate"]).toBe(-0.5);
  });

  it("show how a re-execution moves the precision and the verdict", async () => {
    const drop = (cell) => (cell.run === "floor" ? 1 + (indexOf(cell) % 2) : 2 * (indexOf(cell) % 2));
    const { at } = await analyse(
      { runs: { floor, again: { reexecutes: "floor" } } },
      { reply: (cell) => (cell.condition === "scrambled" ? 4 - drop(cell) : 4) },
    );
    expect(at("pair/floor/mine/again/mine/T1").relation).toBe("re-execution");
    expect(at("comparison/floor/mine/again/mine/T1/both")).toMatchObject({ "mde-ratio": 2, verdicts: "differ" });
  });
});

it("compares any number of tiers on their common levels, and never pools them", async () => {
  const tiers = { T1: { levels: ["O0", "O3"] }, T2: { levels: "O0" }, T3: { levels: "O0" } };
  const runs = { floor: { ...floor, tiers: ["T3", "T1", "T2"], conditions: "intact" } };
  const reply = ({ tier, level }) => (level === "O3" ? 0 : { T1: 4, T2: 2, T3: 1 }[tier]);
  const { at } = await analyse({ tiers, runs }, { items: 6, reply });
  expect(at("tier-gain/floor/mine")).toMatchObject({ "T1/mean": 1, "T2/mean": 0.5, "T3/mean": 0.25 });
  // Groups that are each constant give H = n - 1.
  expect(at("tier-test/floor/mine")).toMatchObject({ levels: "O0", ordered: "yes", h: 17 });
  expect(at("tier-step/floor/mine")).toMatchObject({ "T1/T2/estimate": 0.5, "T1/T2/u": 36, "T2/T3/estimate": 0.25 });
});

it("leaves -Os out of the trend", async () => {
  const tiers = { T1: { levels: ["O0", "O1", "O3", "Os"] } };
  const { at } = await analyse({ tiers }, { items: 3, reply: ({ level }) => ({ O0: 3, O1: 2, O3: 0, Os: 4 })[level] });
  expect(at("trend/floor/mine/T1/naming").estimate).toBe(-0.25);
});

describe("two views of the same functions", () => {
  const withViews = (tier, views) =>
    itemsOf("T1", 12).map((item) => ({
      ...item,
      tier,
      levels: Object.fromEntries(
        Object.entries(views).map(([level, dialect]) => [level, { ...item.levels.O0, dialect }]),
      ),
    }));
  const reply = ({ level, tier }) => (level === "O2" && tier === "T1" ? 4 : 1);

  it("are compared within a tier, and are said to differ in the compiler or the decompiler", async () => {
    const views = { O2: "ghidra", "clang-O2": "ghidra", "ida-O2": "ida" };
    const corpus = new Map([["T1", withViews("T1", views)]]);
    const runs = { floor: { ...floor, conditions: "intact" } };
    const { at } = await analyse({ tiers: { T1: { levels: Object.keys(views) } }, runs }, { corpus, reply });
    const against = (level) => at(`view-comparison/floor/mine/T1/O2/floor/T1/${level}/score`);
    expect(against("clang-O2")).toMatchObject({ estimate: 0.75, differs: "compiler or build" });
    expect(against("ida-O2")).toMatchObject({ estimate: 0.75, differs: "decompiler (Ghidra and IDA)" });
  });

  it("are compared across tiers, but only where the functions are the same", async () => {
    const copy = withViews("T2", { O2: "ghidra" }).map((item, index) =>
      index < 8 ? item : { ...item, source: "other" },
    );
    const corpus = new Map([
      ["T1", withViews("T1", { O2: "ghidra" })],
      ["T2", copy],
      ["T3", itemsOf("T3", 12)],
    ]);
    const tiers = Object.fromEntries([...corpus.keys()].map((tier) => [tier, { levels: "O2" }]));
    const { entry, at } = await analyse(
      { tiers, runs: { floor: { ...floor, tiers: [...corpus.keys()] } } },
      { corpus, reply },
    );
    expect(entry("view-comparison/floor/mine/T1/O2/floor/T2/O2/gain/estimate")).toMatchObject({ value: 0.75, n: 8 });
    expect(at("view-comparison/floor/mine/T1/O2/floor/T3")).toEqual({});
  });
});

describe("a hypothesis on a difference", () => {
  const runs = { floor, terse: { ...floor, prompt: "terse" } };
  const claim = {
    contrast: "gain",
    test: "wilcoxon",
    direction: "greater",
    run: "terse",
    refiner: "mine",
    tiers: "T1",
  };
  const planWith = (changes) => ({ runs, hypotheses: { h: { ...claim, against: { run: "floor" }, ...changes } } });
  const reply = ({ run, level, condition }) =>
    run === "terse" && condition !== "scrambled" ? (level === "O0" ? 4 : 2) : 1;

  it.each([
    ["two prompts", {}, { verdict: "confirmed", estimate: 0.5 }],
    ["the other way round", { run: "floor", against: { run: "terse" } }, { verdict: "refuted", estimate: -0.5 }],
    ["one level", { level: "O3" }, { verdict: "confirmed", estimate: 0.25 }],
    ["two levels", { level: "O0", against: { level: "O3" } }, { verdict: "confirmed", estimate: 0.5 }],
    ["what scrambling costs each", { contrast: "both" }, { estimate: 0.5 }],
  ])("is decided item by item: %s", async (_, changes, expected) => {
    expect((await analyse(planWith(changes), { reply })).at("hypothesis/h")).toMatchObject(expected);
  });

  it("says which arms it is about, rests on both runs, and waits for both", async () => {
    const { entry } = await analyse(planWith({}), { reply });
    expect(entry("hypothesis/h/statement").value).toMatch(
      /of mine in run terse minus that of mine in run floor is above 0 on T1/,
    );
    expect(entry("hypothesis/h/verdict")).toMatchObject({
      runs: ["0001-floor", "0002-terse"],
      standing: "pre-registered",
    });
    const { at } = await analyse(planWith({}), { reply, finished: ["terse"] });
    expect(at("hypothesis/h")).toMatchObject({ verdict: "pending", basis: "The run floor is not finished." });
  });

  it.each([
    [{ against: {} }, "name another run"],
    [{ against: { run: "flor" } }, 'Did you mean "floor"'],
    [{ against: { refiner: "yours" } }, '"yours" is not a refiner of run terse'],
    [{ against: { level: "O3" } }, "name this one too"],
    [{ level: "O1" }, '"O1" is not a level of T1'],
  ])("is refused with %j", (changes, message) => {
    expect(() => planOf(planWith(changes))).toThrow(message);
  });
});
