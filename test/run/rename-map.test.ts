import { expect, it, onTestFinished } from "vitest";
import { runStudy } from "../../src/run/run-study.js";
import { analyze } from "../../src/workflow/results/analyze.js";
import { codeIn, registeredStudy, served } from "../small-study.js";
import { openaiStandIn } from "../stand-ins/openai.js";

const WORDS = "count data length result index value total next left right low high key temp text sum".split(" ");
const MADE_UP = /\b(?:param_\d+|local_\w+|[a-z]+Var\d+|FUN_\w+|v\d+)\b/g;

it("a rename map and the same names in C get the same numbers under every condition", async () => {
  const server = await openaiStandIn(({ prompt, request }) => {
    const code = codeIn(prompt);
    const names = [...new Set(code.match(MADE_UP))].map((name, at) => [name, WORDS[at] ?? `more${at}`]);
    const map = Object.fromEntries(names);
    return request.json.model === "map" ? JSON.stringify(map) : code.replace(MADE_UP, (name) => map[name]);
  });
  onTestFinished(() => server.close());
  const conditions = ["intact", "alpha", "scrambled", "opaque", "operations", "signature", "twin"];
  const root = await registeredStudy({
    refiners: { map: served(server, { model: "map" }), code: served(server, { model: "code" }) },
    runs: { floor: { refiners: ["map", "code"], tiers: ["T1"], conditions } },
    analysis: { metrics: ["cosine"], bootstrap: 100, permutations: 100 },
  });
  expect(await runStudy(root)).toMatchObject([{ calls: 84, noAnswer: {} }]);
  const { entries } = await analyze(root);
  const scores = (refiner) =>
    [...entries.values()]
      .filter(({ key }) => new RegExp(`^naming/floor/${refiner}/.*/(?:mean|score|gain)$`).test(key))
      .map(({ key, value }) => [key.replace(`/${refiner}/`, "/"), value]);
  expect(scores("map").filter(([, value]) => value > 0).length).toBeGreaterThan(conditions.length);
  expect(scores("map")).toEqual(scores("code"));
});
