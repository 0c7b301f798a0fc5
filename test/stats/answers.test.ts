import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { range } from "../../src/base/collections.js";
import { seededRandom } from "../../src/base/random.js";
import { bootstrapInterval, percentileInterval } from "../../src/stats/bootstrap.js";
import { derangement } from "../../src/stats/derangement.js";
import { holm } from "../../src/stats/holm.js";
import { wilsonInterval } from "../../src/stats/interval.js";
import { kruskalWallis } from "../../src/stats/kruskal-wallis.js";
import { mannWhitneyU } from "../../src/stats/mann-whitney.js";
import { exactMcNemar } from "../../src/stats/mcnemar.js";
import { pairedMde, unpairedMde } from "../../src/stats/power.js";
import { signedRankDirection, smallestSignedRankP, wilcoxonSignedRank } from "../../src/stats/signed-rank.js";
import { spearman } from "../../src/stats/spearman.js";
import { equivalenceTest, tInterval, tTest } from "../../src/stats/student.js";

const expectNear = (found, wanted) => expect(Math.abs(found - wanted)).toBeLessThanOrEqual(1e-6 * Math.abs(wanted));

describe("against SciPy", () => {
  const functions = { wilcoxonSignedRank, mannWhitneyU, kruskalWallis, spearman, pairedMde };
  const cases = JSON.parse(readFileSync("test/fixtures/scipy-answers.json", "utf8"));
  const sample = [0.03, -0.01, 0.05, 0.02, 0, 0.04, -0.02, 0.06];

  it.each(cases)("$fn gives SciPy's answer in stored case %#", ({ fn, args, expect: wanted }) => {
    const found = functions[fn](...args);
    for (const [field, value] of Object.entries(wanted)) expectNear(field === "value" ? found : found[field], value);
  });

  it("gives its t test, t interval and two one-sided tests", () => {
    expectNear(tTest(sample), 0.07693611128805906);
    expectNear(tInterval(sample).low, -0.002995636287816999);
    expectNear(tInterval(sample).high, 0.045495636287817);
    expectNear(equivalenceTest(sample, 0.05), 0.013187537599460607);
  });

  it("gives its binomial test for McNemar's, also past a thousand pairs, and its Wilson interval", () => {
    expectNear(exactMcNemar(3, 1), 0.625);
    expectNear(exactMcNemar(2, 12), 0.012939453125);
    expectNear(exactMcNemar(900, 1000), 0.023108845108901193);
    expectNear(wilsonInterval(77, 125).low, 0.5284901543501036);
    expectNear(wilsonInterval(77, 125).high, 0.6965926743095646);
  });

  it("gives its exact Mann-Whitney p for 8 values against 2,000", () => {
    expectNear(mannWhitneyU([10.5, 200.5, 333.5, 70.5, 5.5, 41.5, 900.5, 2.5], range(2000)).p, 7.675217571176997e-6);
  });

  it.each([
    [2, 0.10187605853790094],
    [3, 0.00514818234024282],
    [4, 2.065974598029231e-5],
    [5, 4.599051434150319e-9],
    [6, 4.3644057626570576e-14],
  ])("gives its Kruskal-Wallis p for %i groups", (groups, p) => {
    expectNear(kruskalWallis(range(groups).map((group) => range(40).map((i) => group * 7 + i * 1.5))).p, p);
  });

  it.each([
    [2, 0.05, 11.549888435882448],
    [3, 0.01, 7.319892303581614],
    [4500, 0.05, 0.04177243301099722],
  ])("gives its noncentral-t MDE at n = %i", (n, alpha, mde) => {
    expectNear(pairedMde({ sd: 1, n, method: "t", alpha }), mde);
  });

  it("gives its percentile bootstrap interval, and NumPy's percentiles", () => {
    const { low, high } = bootstrapInterval(sample, 100_000, seededRandom(0));
    expect([low, high]).toEqual([expect.closeTo(0.0025, 6), expect.closeTo(0.04, 6)]);
    expect(percentileInterval(Float64Array.of(30, 0, 10))).toEqual({ low: 0.5, high: 29 });
  });
});

describe("against the paper", () => {
  it.each([
    [5, 0.101, 0.0625],
    [6, 0.092, 0.0312],
    [10, 0.071, 0.002],
    [12, 0.065, 0.0005],
  ])("gives Table 6's row for n = %i", (n, mde, p) => {
    expect(pairedMde({ sd: 0.0804, n, method: "normal" })).toBeCloseTo(mde, 3);
    expect(Math.abs(smallestSignedRankP(n) - p)).toBeLessThan(0.000051);
    expect(wilcoxonSignedRank(range(n).map((i) => i + 1)).p).toBe(smallestSignedRankP(n));
  });

  it("gives the tier comparison of section 4.4", () => {
    const novel = range(20);
    // Each value beats 13 of the 20, and two beat a 14th: U = 327.
    const textbook = range(25).map((i) => (i < 2 ? 13 : 12) + (i + 1) / 100);
    expect(mannWhitneyU(textbook, novel)).toEqual({ statistic: 327, p: expect.closeTo(0.0806, 4) });
    expect(kruskalWallis([textbook, novel])).toEqual({
      statistic: expect.closeTo(3.093, 3),
      p: expect.closeTo(0.0786, 4),
    });
    expect(unpairedMde({ sd: 0.1495, n: 25 }, { sd: 0.0514, n: 20 })).toBeCloseTo(0.1, 3);
  });
});

describe("degenerate input", () => {
  it("finds nothing in zeros, in float noise or in equal groups", () => {
    expect(wilcoxonSignedRank([])).toEqual({ statistic: 0, p: 1, n: 0 });
    expect(wilcoxonSignedRank(range(9).map(() => 0.1 + 0.2 - 0.3))).toEqual({ statistic: 0, p: 1, n: 0 });
    expect(tTest([0, 0, 0])).toBe(1);
    expect(mannWhitneyU([1, 1], [1, 1]).p).toBe(1);
    expect(kruskalWallis([[1, 1], [1]])).toEqual({ statistic: 0, p: 1 });
    expect(exactMcNemar(0, 0)).toBe(1);
  });

  it("does not take two equal values for proof", () => {
    expect(equivalenceTest([0, 0], 0.05)).toBe(0.25);
    expect(tTest([0.1, 0.1])).toBe(0.5);
    expect(equivalenceTest([0.1, 0.1, 0.1], 0.05)).toBe(1);
  });

  it("refuses NaN and empty samples", () => {
    expect(() => wilcoxonSignedRank([1, Number.NaN])).toThrow("finite numbers");
    expect(() => mannWhitneyU([], [1])).toThrow("a value in each sample");
    expect(() => pairedMde({ sd: 1, n: 1, method: "t" })).toThrow("two pairs");
  });

  it("reads the signed-rank direction from ranks, not from an outlier", () => {
    expect(signedRankDirection([-1, -2, -3, -4, 100])).toBe(-1);
  });
});

it("adjusts as R's p.adjust does with Holm's method", () => {
  expect(holm([0.01, 0.04, 0.03, 0.6, 0.7])).toEqual([0.05, 0.12, 0.12, 1, 1]);
});

it("draws each of the nine derangements of four equally often", () => {
  const random = seededRandom(0);
  const counts = new Map();
  for (const _ of range(9000)) {
    const drawn = derangement(4, random).join("");
    counts.set(drawn, (counts.get(drawn) ?? 0) + 1);
  }
  expect([...counts.keys()].sort().join(" ")).toBe("1032 1230 1302 2031 2301 2310 3012 3201 3210");
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(100);
});
