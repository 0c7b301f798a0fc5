import { expect, it } from "vitest";
import { comparisonSummary } from "../../src/report/comparison-summary.js";
import { analyse } from "../analysis/evidence.js";

async function summaryOf(models: string[]): Promise<string> {
  const refiners = Object.fromEntries(models.map((name) => [name, { provider: "command", command: [name] }]));
  const { entries } = await analyse(
    { refiners, runs: { floor: { refiners: models, tiers: "T1" } } },
    { reply: ({ arm }) => models.indexOf(arm) },
  );
  return comparisonSummary({ title: "Test", origin: "study", entries });
}

it("prints each pair of a few models", async () => {
  expect((await summaryOf(["a", "b", "c", "d"])).match(/^Gain of . minus ./gm)).toHaveLength(6);
});

it("points to the table for many", async () => {
  expect(await summaryOf(["a", "b", "c", "d", "e"])).toBe(
    "The report's Table 7 has 10 comparisons of models, prompts or views.",
  );
});
