import { describe, expect, it } from "vitest";
import { range } from "../../src/base/collections.js";
import { seededRandom } from "../../src/base/random.js";
import { kruskalWallis } from "../../src/stats/kruskal-wallis.js";
import { mannWhitneyU } from "../../src/stats/mann-whitney.js";
import { itemsNeeded, pairedMde } from "../../src/stats/power.js";
import { wilcoxonSignedRank } from "../../src/stats/signed-rank.js";
import { equivalenceTest, tTest } from "../../src/stats/student.js";

const STUDIES = 1000;
const SD = 0.08;

/** The share of simulated studies in which `study` gives p < 0.05. It is handed a sampler of normal values. */
function rejections(name, study) {
  const random = seededRandom(0, name);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const draw = (n, mean = 0) => range(n).map(() => mean + SD * normal());
  return range(STUDIES).filter(() => study(draw) < 0.05).length / STUDIES;
}

const coarse = (values) => values.map((value) => Math.round(value * 10) / 10);

describe("over 1,000 null studies", () => {
  it.each([
    ["Wilcoxon", (draw) => wilcoxonSignedRank(draw(20)).p],
    ["Wilcoxon with ties and zeros", (draw) => wilcoxonSignedRank(coarse(draw(25))).p],
    ["Wilcoxon past the exact range", (draw) => wilcoxonSignedRank(draw(164)).p],
    ["t", (draw) => tTest(draw(20))],
    ["equivalence at its margin", (draw) => equivalenceTest(draw(25, 0.05), 0.05)],
    ["Mann-Whitney", (draw) => mannWhitneyU(draw(25), draw(20)).p],
    ["Kruskal-Wallis", (draw) => kruskalWallis([draw(25), draw(20), draw(20)]).p],
  ])("%s rejects at most 6.5%% of the time, and not never", (name, study) => {
    const rate = rejections(name, study);
    expect(rate).toBeLessThanOrEqual(0.065);
    expect(rate).toBeGreaterThan(0.015);
  });
});

describe("power", () => {
  it.each([5, 12, 25])("is 75 to 85%% at the t-based MDE for n = %i", (n) => {
    const effect = pairedMde({ sd: SD, n, method: "t" });
    expect(rejections(`power ${n}`, (draw) => tTest(draw(n, effect)))).toBeCloseTo(0.8, 1);
  });

  it("to show equivalence is 75 to 85% with the items that are said to be needed", () => {
    const n = itemsNeeded(SD, 0.05);
    expect(rejections("needed", (draw) => equivalenceTest(draw(n), 0.05))).toBeCloseTo(0.8, 1);
  });
});
