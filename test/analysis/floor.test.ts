import { describe, expect, it } from "vitest";
import { checkControls } from "../../src/analysis/floor/check-controls.js";
import { analyse, evidenceOf, indexOf, itemsOf, naming, numbersOf, planOf, recordOf, truthOf } from "./evidence.js";

const BOTH = "contrast/floor/mine/T1/both/declaration/exact";
const dependent = ({ condition }) => (condition === "scrambled" ? 1 : 4);
const CONTROLS = {
  dataflow: { provider: "control", model: "dataflow" },
  prior: { provider: "control", model: "prior" },
};
const withControl = {
  refiners: { mine: { provider: "command", command: ["mine"] }, ...CONTROLS },
  runs: { floor: { refiners: "mine", tiers: "T1" }, controls: { refiners: ["dataflow", "prior"], tiers: "T1" } },
};

describe("a contrast", () => {
  it("finds a drop, adjusts its p, and gives the share of the signal that survives", async () => {
    const { at } = await analyse({}, { reply: dependent });
    const p = 2 ** -11;
    expect(at(BOTH)).toMatchObject({ estimate: 0.75, low: 0.75, high: 0.75, surviving: 0.25, verdict: "dependent" });
    expect([at(BOTH).p, at(BOTH)["p-holm"]]).toEqual([expect.closeTo(p, 8), expect.closeTo(3 * p, 8)]);
    expect(at("contrast/floor/mine/T1/type-prefixes/declaration/exact")).toMatchObject({ p: 1, mde: null });
  });

  it("is equivalent when nothing changes, and says when no control has vouched for that", async () => {
    const { at } = await analyse();
    expect(at(BOTH)).toMatchObject({ verdict: "equivalent", surviving: 1 });
    expect(at(BOTH).basis).toContain("No positive control");
  });

  it("is inconclusive when it is noisy", async () => {
    const reply = (cell) => ((cell.condition === "scrambled") === (indexOf(cell) % 2 === 0) ? 4 : 0);
    // Six of +1 and six of -1: SD 1.0445, and 2.8016 SD over the root of 12.
    expect((await analyse({}, { reply })).at(BOTH)).toMatchObject({
      estimate: 0,
      mde: expect.closeTo(0.8447, 4),
      verdict: "inconclusive",
    });
  });

  it.each([1, 2, 4])("is inconclusive on %i items, even when they do not change", async (items) => {
    expect((await analyse({}, { items })).at(BOTH).verdict).toBe("inconclusive");
  });

  it("is not equivalent when the refiner mostly failed", async () => {
    const { at } = await analyse({}, { items: 30, reply: (cell) => (indexOf(cell) < 20 ? { stop: "refusal" } : 4) });
    expect(at(BOTH)).toMatchObject({ estimate: 0, verdict: "inconclusive" });
    expect(at(BOTH).basis).toContain("40 of 60");
  });

  it("is not equivalent when only the zero gains of failures make it so", async () => {
    const noisy = (cell) => ((cell.condition === "scrambled") === (indexOf(cell) % 2 === 0) ? 4 : 3);
    const reply = (cell) => (indexOf(cell) < 14 ? "" : noisy(cell));
    const { at } = await analyse({ analysis: { margin: 0.08 } }, { items: 30, reply });
    expect(at(BOTH)["p-equivalence"]).toBeLessThan(0.05);
    expect(at(BOTH)).toMatchObject({ verdict: "inconclusive", basis: expect.stringContaining("only if failed") });
  });

  it("is no gain for an arm that was never above chance", async () => {
    const { at } = await analyse({}, { reply: () => 0 });
    expect(at(BOTH)).toMatchObject({ surviving: null, verdict: "no gain" });
  });

  it("is instrument insensitive just when the dataflow control does not drop", async () => {
    const blind = await analyse(withControl);
    expect(blind.entry(`${BOTH}/verdict`)).toMatchObject({
      value: "instrument insensitive",
      runs: ["0001-floor", "0002-controls"],
    });
    const seeing = await analyse(withControl, { reply: (cell) => (cell.arm === "dataflow" ? dependent(cell) : 4) });
    expect(seeing.at(BOTH)).toMatchObject({
      verdict: "equivalent",
      basis: "A change of 25% of the gain or more is ruled out.",
    });
  });

  it("takes the stored preflight's word, tier by tier, when no control was run", async () => {
    const plan = planOf({
      tiers: { T1: { levels: "O0" }, T3: { levels: "O0" } },
      runs: { floor: { refiners: "mine", tiers: ["T1", "T3"] } },
    });
    const preflight = [{ name: "positive-control", status: "fail", detail: "", tiers: { T1: "pass", T3: "fail" } }];
    const { at } = await numbersOf(evidenceOf(plan, { history: [recordOf(plan, { preflight })] }));
    expect(at(BOTH).verdict).toBe("equivalent");
    expect(at(BOTH.replace("T1", "T3")).verdict).toBe("instrument insensitive");
  });

  it("is flagged where the pairings disagree", async () => {
    const corpus = new Map([["T1", itemsOf("T1", 12, { param_1: 0, param_2: 1, local_10: 3, local_c: 2 })]]);
    const reply = (cell) =>
      naming([
        ...truthOf(indexOf(cell)).slice(0, 2),
        cell.condition === "scrambled" ? "c" : truthOf(indexOf(cell))[3],
        "d",
      ]);
    const { at } = await analyse({ analysis: { pairings: ["declaration", "site"] } }, { corpus, reply });
    expect(at("agreement/floor/mine/T1")).toMatchObject({
      "both/pairings": "differ",
      "type-prefixes/pairings": "agree",
    });
  });
});

describe("draws, repeats and subsets", () => {
  it("averages them within an item, and gives intact against intact as the noise line", async () => {
    const runs = { floor: { refiners: "mine", tiers: "T1", draws: 2, repeats: 2 } };
    const { at, entry } = await analyse({ runs }, { reply: ({ draw, repeat }) => 4 - 2 * draw - repeat });
    expect(entry(`${BOTH}/estimate`)).toMatchObject({ value: 0.25, n: 12 });
    expect(at("noise/floor/mine/T1").estimate).toBe(0.25);
  });

  it("sets a subset beside the whole tier, and projects power from it", async () => {
    const reply = (cell) => (cell.condition === "scrambled" ? 4 - (indexOf(cell) % 5) : 4);
    const { at, entry } = await analyse({ subsets: { pilot: { first: 5 } } }, { reply });
    expect(entry("subset/floor/mine/T1/pilot/both/estimate")).toMatchObject({ value: 0.5, n: 5 });
    expect(at("power/floor/mine/T1")).toMatchObject({ pilot: "pilot", "pilot-sd": 0.395285 });
    expect(at("projection/floor/mine/T1")).toMatchObject({ "5/smallest-p": 0.0625, "10/mde": expect.closeTo(0.35, 3) });
  });
});

describe("the preflight's controls", () => {
  const statuses = async (reply, items = 12) => {
    const evidence = evidenceOf(planOf(withControl), { items, reply, finished: ["controls"] });
    const checks = await checkControls({ plan: evidence.plan, ...evidence.runs[0] });
    return Object.fromEntries(checks.map(({ name, tiers }) => [name, tiers.T1]));
  };

  it("pass when only the dataflow control drops, and ask for more items when it is noisy", async () => {
    const reply = (cell) =>
      cell.arm === "dataflow" && cell.condition === "scrambled" ? 4 * Number(indexOf(cell) % 4 === 0) : 4;
    expect(await statuses(reply)).toEqual({ "positive-control": "pass", "negative-control": "pass", power: "fail" });
    expect((await statuses(reply, 60)).power).toBe("pass");
  });

  it("fail when the prior control drops and the dataflow control does not", async () => {
    expect(await statuses((cell) => (cell.arm === "prior" ? dependent(cell) : 4))).toMatchObject({
      "positive-control": "fail",
      "negative-control": "fail",
    });
  });
});

describe("a floor that is no floor", () => {
  const H = { contrast: "both", test: "wilcoxon", direction: "greater", run: "floor", refiner: "mine", tiers: "T1" };
  // Ghidra's own parameter names are the truth here, so that moving or dropping a name shows in the exact score.
  const corpus = new Map([["T1", itemsOf("T1", 12)]]);
  for (const { variables } of corpus.get("T1")) Object.assign(variables[0], { name: "param_1" });
  const under = (unnamed, reply) => analyse({ analysis: { unnamed }, hypotheses: { H } }, { reply, corpus });

  it("does not come from a refiner that only copies, unless names are scored as written, which is then said", async () => {
    const echo = ({ input }) => input;
    expect((await under("zero-gain", echo)).at(BOTH)).toMatchObject({ estimate: 0, verdict: "no gain" });
    const { at } = await under("as-written", echo);
    expect([at(BOTH).verdict, at("hypothesis/H").verdict]).toEqual(["no gain", "undecided"]);
    expect(at(BOTH).estimate).toBeGreaterThan(0);
    expect(at(BOTH).basis).toContain("48 of 48 replies mostly kept");
    expect(at("hypothesis/H").caveats).toContain("48 of 48 replies mostly kept");
  });

  it("is no gain for a reply that drops its locals", async () => {
    const stub = () => "int f(int param_1, int wrong) { return 0; }";
    const gain = async (unnamed) =>
      (await under(unnamed, stub)).at("naming/floor/mine/T1/intact/declaration/exact").gain;
    // One right name of two, against Ghidra's one of four.
    expect([await gain("zero-gain"), await gain("as-written")]).toEqual([0, 0.25]);
  });

  it.each([
    ["all", () => true],
    ["some", ({ level }) => level === "O3"],
  ])("does not come from %s scrambled calls running out of tokens", async (_, fails) => {
    const reply = (cell) => (cell.condition === "scrambled" && fails(cell) ? { stop: "length" } : 4);
    const { at } = await analyse({ hypotheses: { H } }, { reply });
    expect(at(BOTH)).toMatchObject({
      verdict: "inconclusive",
      basis: expect.stringContaining("rests on failed calls"),
    });
    expect(at("hypothesis/H").verdict).toBe("undecided");
  });

  it("gives the surviving share without echoed calls too", async () => {
    const { at } = await analyse(
      {},
      { reply: (cell) => (cell.condition === "scrambled" && cell.level === "O3" ? cell.input : 4) },
    );
    expect(at(BOTH)).toMatchObject({ verdict: "inconclusive", surviving: 0.5, "surviving-complete": 1 });
  });
});
