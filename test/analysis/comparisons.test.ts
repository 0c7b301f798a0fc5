import { describe, expect, it } from "vitest";
import { analyse, indexOf } from "./evidence.js";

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

  it("are not paired when their prompts differ, and the map says so", async () => {
    const runs = { floor, other: { ...floor, refiners: "yours", prompt: "terse" } };
    const { at } = await analyse({ refiners, runs }, { reply });
    expect(at("pair/floor/mine/other/yours/T1")).toMatchObject({
      paired: "no",
      basis: expect.stringContaining("72 of 72 prompts differ"),
    });
    expect(at("comparison")).toEqual({});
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
