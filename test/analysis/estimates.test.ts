import { expect, it } from "vitest";
import { gapInterval } from "../../src/analysis/estimates.js";
import { range } from "../../src/base/collections.js";
import { analyse, itemsOf, naming, planOf } from "./evidence.js";

it("resamples two tiers independently, so that their variances add", () => {
  // Each mean has a variance of 0.25 / 50, so the gap has an SD of 0.1. Drawn at the same indexes it would have none.
  const tier = range(50).map((index) => index % 2);
  const higher = tier.map((value) => value + 1);
  const { low, high } = gapInterval(planOf({ analysis: { bootstrap: 10_000 } }), higher, tier);
  expect([low, high]).toEqual([expect.closeTo(1 - 0.196, 1), expect.closeTo(1 + 0.196, 1)]);
});

it("widens an interval on generated items by what they share, and on no others", async () => {
  // 100 items from 10 templates, each of which the refiner gets wholly right or wholly wrong: they are worth 10.
  const width = async (prefix) => {
    const items = itemsOf("T1", 100).map((item, at) => ({
      ...item,
      id: `${prefix}${String(at).padStart(5, "0")}_f`,
      variables: item.variables.map((variable, place) => ({
        ...variable,
        name: place < 3 ? `own${at}x${place}` : `role${at % 10}`,
      })),
    }));
    const reply = ({ item }) =>
      naming(Number(item[5]) < 5 ? items.find(({ id }) => id === item).variables.map(({ name }) => name) : [..."abcd"]);
    const runs = { floor: { refiners: "mine", tiers: "T1", levels: "O0", conditions: "intact" } };
    const { at } = await analyse({ runs, analysis: { bootstrap: 2000 } }, { corpus: new Map([["T1", items]]), reply });
    const { low, high } = at("naming/floor/mine/T1/intact/declaration/exact");
    return high - low;
  };
  expect(await width("f")).toBeCloseTo((2 * 1.96 * 0.5) / Math.sqrt(100), 1);
  expect(await width("g")).toBeCloseTo((2 * 1.96 * 0.5) / Math.sqrt(10), 1);
});
