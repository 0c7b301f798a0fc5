import { expect, it } from "vitest";
import { floorSummary } from "../../src/report/floor-summary.js";
import { thingTable } from "../../src/report/tables/things.js";
import { plain } from "../../src/report/text/phrase.js";
import { lookupOf } from "../../src/report/values/lookup.js";
import { analyse, indexOf, itemsOf } from "./evidence.js";

const WORDS = "ant bee cat dog eel fox gnu hen ibis jay kite lark".split(" ");
const items = itemsOf("T1", 12).map((item, at) => ({
  ...item,
  target: `${WORDS[at]}_open`,
  variables: [
    ...item.variables,
    { kind: "struct", name: `${WORDS[at]}_t`, synonym: `${WORDS[at]}Tag` },
    ...["next", `${WORDS[at]}s`].map((name) => ({ kind: "field", name })),
  ],
}));

/** Always knows half of the function's name and the common field. It knows the struct and the other field unless scrambled. */
function reply(cell) {
  const word = WORDS[indexOf(cell)];
  const [type, field] = cell.condition === "scrambled" ? ["context_t", "data"] : [word, `${word}s`];
  return `int ${word}Close(struct ${type} *p, size_t n) { return p->next->${field}; }`;
}

const hypotheses = {
  fields: {
    measure: "field-names",
    contrast: "both",
    test: "wilcoxon",
    direction: "greater",
    run: "floor",
    refiner: "mine",
    tiers: "T1",
  },
};
const study = (given) =>
  analyse(
    { analysis: { pairings: ["match"], baseline: "chance" }, hypotheses },
    { corpus: new Map([["T1", items]]), reply: given },
  );
const { at, entry, entries } = await study(reply);

it("scores each kind by its words, and gives a common name no gain over chance", () => {
  expect(at("thing/floor/mine/T1/function-name/intact")).toMatchObject({ score: 0.5, null: 0, margin: 0.5 });
  expect(at("thing/floor/mine/T1/struct-names/intact")).toMatchObject({ score: 1, null: 0 });
  expect(at("thing/floor/mine/T1/field-names/intact")).toMatchObject({ score: 1, null: 0.5, margin: 0.5 });
  expect(at("thing/floor/mine/T1/field-names/scrambled")).toMatchObject({ score: 0.5, margin: 0 });
  expect(entry("thing/floor/mine/T1/field-names/intact/score").standing).toBe("pre-registered");
});

it("gives each kind its floor, on which a hypothesis can be registered", () => {
  expect(at("thing-contrast/floor/mine/T1")).toMatchObject({
    "function-name/both/verdict": "equivalent",
    "function-name/both/surviving": 1,
    "struct-names/both/verdict": "dependent",
    "field-names/both/verdict": "dependent",
    "field-names/both/surviving": 0,
  });
  expect(at("hypothesis/fields")).toMatchObject({ verdict: "confirmed", estimate: 0.5 });
});

it("shows them in the summary and in a table", () => {
  const map = { title: "Test", origin: "study", entries };
  expect(floorSummary(map)).toMatch(/field names +\+0\.500 .*\n +survives +0% .* dependent/);
  const rows = thingTable(lookupOf(map)).parts[0].rows.map((row) => row.map(plain).join("|"));
  expect(rows.join("\n")).toMatch(/Field names\|12\|1\.000 .*\|0\.500\|\+0\.500/);
});

it("finds no gain in a refiner that only copies, and leaves it out of the summary", async () => {
  const copied = await study(({ input }) => input);
  expect(copied.at("thing-contrast/floor/mine/T1/function-name/both").verdict).toBe("no gain");
  expect(floorSummary({ title: "Test", origin: "study", entries: copied.entries })).not.toContain("function name");
});
