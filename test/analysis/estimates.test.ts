import { expect, it } from "vitest";
import { gapInterval } from "../../src/analysis/estimates.js";
import { range } from "../../src/base/collections.js";
import { planOf } from "./evidence.js";

it("resamples two tiers independently, so that their variances add", () => {
  // Each mean has a variance of 0.25 / 50, so the gap has an SD of 0.1. Drawn at the same indexes it would have none.
  const tier = range(50).map((index) => index % 2);
  const higher = tier.map((value) => value + 1);
  const { low, high } = gapInterval(planOf({ analysis: { bootstrap: 10_000 } }), higher, tier);
  expect([low, high]).toEqual([expect.closeTo(1 - 0.196, 1), expect.closeTo(1 + 0.196, 1)]);
});
