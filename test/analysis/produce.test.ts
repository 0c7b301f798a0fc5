import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../src/base/random.js";
import { keyOf, splitKey } from "../../src/numbers/keys.js";
import { analyse, evidenceOf, itemsOf, numbersOf, planOf, recordOf } from "./evidence.js";

const noisy = ({ item, level, condition, arm }) => Math.floor(5 * seededRandom(item, level, condition, arm)());
const floor = { refiners: "mine", tiers: "T1" };
const base = { contrast: "gain", test: "wilcoxon", direction: "greater", run: "floor", refiner: "mine", tiers: "T1" };

it("gives the same entries twice, and a new run moves none of the floor's numbers", async () => {
  const alone = await analyse({}, { reply: noisy });
  expect((await analyse({}, { reply: noisy })).entries).toEqual(alone.entries);
  const both = await analyse({ runs: { first: { ...floor, levels: "O0" }, floor } }, { reply: noisy });
  for (const family of ["naming", "contrast", "level", "power"]) {
    expect(both.at(`${family}/floor`)).toEqual(alone.at(`${family}/floor`));
  }
});

it("gives well-formed, distinct keys and finite values, whatever the replies and however few the items", async () => {
  const plan = planOf({
    tiers: { T1: { levels: ["O0", "O3"] }, T3: { levels: "O0" } },
    runs: { floor: { ...floor, tiers: ["T1", "T3"], repeats: 2 }, again: { reexecutes: "floor" } },
    subsets: { pilot: { first: 2 } },
    hypotheses: {
      t: { ...base, test: "t" },
      tiers: { ...base, contrast: "tiers", test: "kruskal-wallis", tiers: ["T1", "T3"] },
    },
    analysis: { pairings: ["site", "declaration"], metrics: ["subtoken", "exact"] },
  });
  const replies = fc.array(fc.constantFrom(0, 2, 4, "", "void f(void) { }", { stop: "refusal" }), { minLength: 1 });
  const tier = fc.record({ count: fc.integer({ min: 1, max: 4 }), sites: fc.constantFrom(undefined, null, {}) });
  const holds = async (given, tiers, nameless) => {
    const corpus = new Map(["T1", "T3"].map((name, at) => [name, itemsOf(name, tiers[at].count, tiers[at].sites)]));
    if (nameless) corpus.set("T3", [{ ...itemsOf("T3", 1, null)[0], variables: [] }]);
    let calls = 0;
    const { entries } = await numbersOf(evidenceOf(plan, { corpus, reply: () => given[calls++ % given.length] }));
    expect(new Set(entries.map(({ key }) => key)).size).toBe(entries.length);
    const faulty = entries.filter(({ key, value }) => {
      const { family, place, statistic, about } = splitKey(key);
      const fits =
        about.kind === "text" ? !/NaN|undefined|Infinity/.test(value) : value === null || Number.isFinite(value);
      return !fits || keyOf(family, place, statistic) !== key;
    });
    expect(faulty).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(replies, fc.tuple(tier, tier), fc.boolean(), holds), { seed: 0, numRuns: 25 });
});

describe("after an amendment made once results existed", () => {
  const amended = async (changes) => {
    const [before, after] = [planOf({ hypotheses: { base } }), planOf({ hypotheses: { base }, ...changes })];
    const history = [recordOf(before), recordOf(after, { kind: "amendment", runs: ["0001-floor"] })];
    const { entry } = await numbersOf(evidenceOf(after, { history }));
    return (key) => entry(key).standing;
  };
  const BOTH = "contrast/floor/mine/T1/both";

  it("a new pairing or metric is an extension, and the old numbers keep their standing", async () => {
    const standing = await amended({ analysis: { pairings: ["declaration", "site"], metrics: ["exact", "subtoken"] } });
    expect(standing(`${BOTH}/site/exact/estimate`)).toBe("registered extension");
    expect(standing(`${BOTH}/declaration/subtoken/estimate`)).toBe("registered extension");
    expect(standing(`${BOTH}/declaration/exact/estimate`)).toBe("pre-registered");
    expect(standing("hypothesis/base/verdict")).toBe("pre-registered");
  });

  it("a new primary pairing makes the hypothesis an extension", async () => {
    const standing = await amended({ analysis: { pairings: ["site", "declaration"] } });
    expect(standing("hypothesis/base/verdict")).toBe("registered extension");
    expect(standing(`${BOTH}/declaration/exact/estimate`)).toBe("pre-registered");
  });

  it("a new margin touches the verdicts and not the estimates", async () => {
    const standing = await amended({ analysis: { margin: 0.2 } });
    expect(standing(`${BOTH}/declaration/exact/verdict`)).toBe("registered extension");
    expect(standing(`${BOTH}/declaration/exact/low`)).toBe("pre-registered");
  });

  it("a new subset or hypothesis is an extension", async () => {
    const standing = await amended({ subsets: { few: { first: 6 } }, hypotheses: { base, late: base } });
    expect(standing("subset/floor/mine/T1/few/both/estimate")).toBe("registered extension");
    expect(standing("hypothesis/late/verdict")).toBe("registered extension");
    expect(standing("hypothesis/base/verdict")).toBe("pre-registered");
  });
});

it("knows no key outside the table", () => {
  for (const key of ["", "study", "study/constructor", "toString/x", "tier/items", "tier//items"]) {
    expect(splitKey(key)).toBeUndefined();
  }
});
