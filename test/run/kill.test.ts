import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { seededRandom } from "../../src/base/random.js";
import { readLedger } from "../../src/run/ledger/state.js";
import { analyze } from "../../src/workflow/results/analyze.js";
import { memfloor, scratch } from "../memfloor.js";
import { codeIn, ledgerOf, registeredStudy, served } from "../small-study.js";
import { openaiStandIn } from "../stand-ins/openai.js";

const IN_FLIGHT = 8;
const NAMES = ["count", "index", "total", "value", "text"];

it("twenty kill -9 rounds over 2,000 calls lose and repeat no finished call, and change no number", async () => {
  let child;
  let killAt = Number.POSITIVE_INFINITY;
  const server = await openaiStandIn(({ prompt, index, request }) => {
    if (index >= killAt) child.kill("SIGKILL");
    return codeIn(prompt).replaceAll("param_1", NAMES[request.json.seed % NAMES.length]);
  });
  const plan = {
    tiers: { T1: { levels: ["O0", "O3"] } },
    refiners: { a: served(server, { concurrency: IN_FLIGHT }) },
    runs: { floor: { refiners: ["a"], tiers: ["T1"], draws: 2, repeats: 8 } },
    analysis: { metrics: ["subtoken", "exact"], bootstrap: 200, permutations: 100 },
  };
  const broken = await registeredStudy(plan, { T1: 25 });
  const unbroken = scratch();
  cpSync(broken, unbroken, { recursive: true });
  const folder = join(broken, "runs/0001-floor");
  const keyOf = (body) => `${body.seed} ${body.messages[0].content}`;

  const random = seededRandom("kill");
  const finished = new Set();
  for (let round = 0; round <= 20; round++) {
    const before = server.requests.length;
    killAt = round < 20 ? server.prompts.length + Math.floor(random() * 150) : Number.POSITIVE_INFINITY;
    child = memfloor(["run"], { cwd: broken });
    expect(await child).toMatchObject(round < 20 ? { signal: "SIGKILL" } : { exitCode: 0 });
    expect(server.requests.slice(before).filter(({ json }) => finished.has(keyOf(json)))).toEqual([]);
    const stored = ledgerOf(folder).filter(({ event }) => event === "reply");
    expect(stored.length).toBeGreaterThanOrEqual(finished.size);
    for (const { exchange } of stored) finished.add(keyOf(JSON.parse(exchange.request)));
    expect(finished.size).toBe(stored.length);
  }
  const { replies, possiblyBilled } = readLedger(folder);
  expect(replies.size).toBe(2000);
  expect(server.requests.length - 2000).toBeLessThanOrEqual(possiblyBilled.length);
  expect(possiblyBilled.length).toBeLessThanOrEqual(20 * IN_FLIGHT);

  await memfloor(["run"], { cwd: unbroken });
  await server.close();
  await Promise.all([analyze(broken), analyze(unbroken)]);
  expect(readFileSync(join(broken, "NUMBERS.md"), "utf8")).toBe(readFileSync(join(unbroken, "NUMBERS.md"), "utf8"));
}, 600_000);
