import { expect, test } from "vitest";
import { acrossTiers } from "../../src/analysis/floor/across-tiers.js";

test("a check that fails on some tiers says which, apart from those on which it passes", () => {
  const results = ["T1", "T2", "T3"].map((tier) => ({ tier, passed: tier !== "T2", detail: "so." }));
  expect(acrossTiers(results).detail).toBe("Fails on T2: so.\nPasses on T1: so. T3: so.");
});
