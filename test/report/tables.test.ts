import { expect, test } from "vitest";
import { seededRandom } from "../../src/base/random.js";
import { splitKey } from "../../src/numbers/keys.js";
import { tableMarkdown } from "../../src/report/formats/markdown.js";
import { TABLES } from "../../src/report/tables/index.js";
import { lookupOf } from "../../src/report/values/lookup.js";
import { syntheticMap } from "./synthetic.js";

/** Every number is drawn apart from the rest, so a cell that shows the wrong key shows the wrong value. */
const MAP = syntheticMap({ refiners: ["model"], conditions: ["intact", "scrambled"] });
for (const entry of MAP.entries.filter(({ value }) => typeof value === "number")) {
  const drawn = seededRandom(entry.key)();
  entry.value = splitKey(entry.key).about.kind === "count" ? Math.ceil(999 * drawn) : 9 * drawn + 0.1;
}
const VALUES = new Map(MAP.entries.map(({ key, value }) => [key, value]));

/** The rows of a table's Markdown, each by the heads of its columns, from the first grid that has all these heads. */
function gridWith(name, heads) {
  const exhibit = TABLES.find((table) => table.name === name);
  const grids = tableMarkdown({ ...exhibit, ...exhibit.build(lookupOf(MAP)) })
    .split("\n\n")
    .map((block) => block.split("\n").map((line) => line.slice(2, -2).split(" | ")));
  const [names, , ...rows] = grids.find(([first]) => heads.every((head) => first.includes(head)));
  return rows.map((cells) => Object.fromEntries(names.map((head, index) => [head, cells[index]])));
}

const INTERVAL = "estimate low high";
const BOTH = "contrast/floor/model/T1/both/site/cosine";

// A table, a row of it, the start of that row's keys, and the statistics that each column shows, in order.
test.each([
  ["table-1", 0, "difficulty/T3/statements", { "T3 (novel), n = 20": "mean sd" }],
  ["table-1", 0, "matching/T1/T3/statements", { Difference: "difference", Overlap: "overlap", p: "p" }],
  [
    "table-2",
    1,
    "manipulation/floor/T1/scrambled",
    { Survival: "survival", Chance: "chance", "99% band": "low high", Unchanged: "unchanged" },
  ],
  [
    "table-3",
    1,
    "naming/floor/model/T1/intact/site/cosine",
    { Score: "score", "Own chance [95% range]": "null null-low null-high", "Useful band": "band" },
  ],
  ["table-3", 0, "scale/floor/T1/cosine", { "Against other items": "truth", "Synonym ceiling": "ceiling" }],
  [
    "table-4",
    1,
    "naming/floor/model/T1/intact/site/cosine",
    { Observed: "score low high", "Own chance": "null", Margin: "margin", p: "p", Coverage: "coverage" },
  ],
  ["table-5", 0, "subset/floor/model/T1/pilot/both", { "Subset pilot": `${INTERVAL} n p mde` }],
  ["table-5", 0, BOTH, { "Whole tier": `${INTERVAL} n p mde` }],
  [
    "table-6",
    0,
    "projection/floor/model/T1/5",
    { "MDE (normal)": "mde", "MDE (t)": "mde-t", "Smallest p": "smallest-p" },
  ],
  ["table-6", 0, "power/floor/model/T1", { "Its SD": "pilot-sd", "Items needed": "items-needed" }],
  ["table-7", 0, BOTH, { model: `${INTERVAL} n p mde` }],
  [
    "table-7",
    0,
    "comparison/floor/model/floor/model/T1/gain",
    { Difference: INTERVAL, p: "p", "MDE ratio": "mde-ratio" },
  ],
  ["table-8", 1, "tier-gain/floor/model/T3", { Mean: "mean low high", SD: "sd", Median: "median" }],
  [
    "table-8",
    0,
    "tier-step/floor/model/T1/T3",
    { Difference: INTERVAL, U: "u", p: "p", "Holm p": "p-holm", MDE: "mde" },
  ],
  ["table-9", 1, "correctness/execute/raw/T1/intact/O3", { "Raw recompiles": "compiled n", "Raw passes": "passed n" }],
  [
    "table-9",
    1,
    "correctness/execute/model/T1/intact/O3",
    { "Refined recompiles": "compiled n", "Refined passes": "passed n" },
  ],
  [
    "table-9",
    1,
    "discordance/execute/model/T1/intact/O3",
    { "Only raw": "only-raw", "Only refined": "only-refined", "McNemar p": "p" },
  ],
  [
    "table-11",
    0,
    "disguise/execute/raw/T1",
    { "Lost to renaming": "renamed", "Lost to comments": "commented", "Lost to fences": "fenced" },
  ],
  [
    "table-12",
    0,
    "calibration/ratings/T1/naming",
    {
      "Rater: raw": "human-raw",
      "Rater: refined": "human-refined",
      "Rater: gap": "human-gap",
      "Judge: raw": "judge-raw",
      "Judge: refined": "judge-refined",
      "Judge: gap": "judge-gap",
      Spearman: "spearman",
    },
  ],
  [
    "table-13",
    0,
    "gate/execute/model/T1/differential",
    {
      Applicability: "applicability min-applicability",
      Informative: "informative min-informative",
      "At ceiling": "ceiling max-ceiling",
    },
  ],
  [
    "beyond",
    0,
    BOTH,
    {
      "95% t interval": "t-low t-high",
      "Holm p": "p-holm",
      "Equivalence p": "p-equivalence",
      "Surviving share": "surviving surviving-low surviving-high",
    },
  ],
  ["beyond", 0, "contrast/floor/model/T1/both/declaration/cosine", { "By declaration order": INTERVAL }],
  [
    "beyond",
    1,
    "naming/floor/model/T1/scrambled/site/cosine",
    { "Gain over raw": "gain gain-low gain-high", "Gain over chance": "margin margin-low margin-high" },
  ],
  [
    "beyond",
    0,
    "outcome/floor/model/T1/intact",
    { Scored: "scored", Refused: "refused", "Cut off": "truncated", "No function": "no-function" },
  ],
  ["levels", 1, "level/floor/raw/T1/O3", { Score: "score low high", "Own chance": "null", "Gain over raw": "gain" }],
  ["levels", 0, "trend/floor/model/T1/statements", { Slope: INTERVAL, p: "p", "Holm p": "p-holm" }],
  [
    "readability",
    1,
    "readability/judge/model/T1/intact/all/overall",
    { Overall: "score low high", Gain: "gain gain-low gain-high", Gated: "gated" },
  ],
])("%s shows in row %i the values of %s", (name, index, place, columns) => {
  const row = gridWith(name, Object.keys(columns))[index];
  for (const [head, statistics] of Object.entries(columns)) {
    const shown = [...row[head].matchAll(/\d+(?:\.(\d+))?(%?)/g)];
    for (const [position, statistic] of statistics.split(" ").entries()) {
      const [text, decimals = "", percent] = shown[position];
      const value = statistic === "n" ? 20 : VALUES.get(`${place}/${statistic}`) * (percent ? 100 : 1);
      expect(Number.parseFloat(text), `${head}: ${statistic}`).toBeCloseTo(value, decimals.length);
    }
  }
});
