import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it } from "vitest";
import { loadEvidence } from "../../src/run/evidence/load-evidence.js";
import { runStudy } from "../../src/run/run-study.js";
import { studyStatus } from "../../src/workflow/inspect/status.js";
import { pilot } from "../../src/workflow/pilot.js";
import { register } from "../../src/workflow/register.js";
import { analyze } from "../../src/workflow/results/analyze.js";
import { memfloor } from "../memfloor.js";
import { cloneOf, failedChecks } from "../run/vault/paid-study.js";
import { codeIn, edit, editPlan, git, served, smallStudy } from "../small-study.js";
import { openaiStandIn } from "../stand-ins/openai.js";

const FLOOR = { refiners: ["a"], tiers: ["T1"] };
const PROMPT = "registration/prompts/refine.txt";
let server;
afterEach(() => server.close());

/** Six items, three calls for each, and one cent for each call. The second call of all gets no function. */
async function unregistered(plan = {}) {
  server = await openaiStandIn(({ prompt, index }) => ({
    text: index === 1 ? "I would rather not." : codeIn(prompt),
    usage: { input: 5, output: 10 },
  }));
  const a = served(server, { concurrency: 1, max_tokens: 20, price: { input: 0, output: 1000 } });
  const analysis = { pairings: ["declaration"], metrics: ["subtoken"], bootstrap: 200, permutations: 100 };
  return smallStudy({ refiners: { a }, budget_usd: 1, analysis, ...plan });
}

it("shows replies, failures and costs, and pays only for what has changed when it is repeated", async () => {
  const root = await unregistered();
  const { stdout } = await memfloor(["pilot", "--items", "2"], { cwd: root });
  expect(stdout).toMatch(/No answer: no-function\nI would rather not/);
  expect(stdout).toMatch(/floor +a +6 +1 no-function +\$0.0600 +12 calls, about \$0.12/);
  expect(stdout).toContain("At worst, all its runs cost $0.24");

  edit(root, PROMPT, (text) => `Be brief. ${text}`);
  const second = await pilot(root, { items: 2 });
  expect([second.spentUsd, second.committedUsd]).toEqual([expect.closeTo(0.06), expect.closeTo(0.12)]);
  edit(root, PROMPT, (text) => text.replace("Be brief. ", ""));
  editPlan(root, (plan) => Object.assign(plan, { runs: { renamed: FLOOR } }));
  rmSync(join(root, "pilots"), { recursive: true });
  const third = await pilot(root, { items: 3 });
  expect(third.calls.filter(({ isNew }) => isNew)).toHaveLength(3);
  expect(third.items.T1).toEqual(expect.arrayContaining(second.items.T1));
  expect(server.prompts).toHaveLength(15);

  editPlan(root, (plan) => Object.assign(plan.refiners.a, { model: "another" }));
  expect((await pilot(root, { items: 1 })).calls.map(({ isNew }) => isNew)).toEqual([true, true, true]);
});

it("leaves its items out of every tier and run, counts in the spend of any clone, and harms no standing", async () => {
  const root = await unregistered();
  const { items } = await pilot(root, { items: 2 });
  git(root, "rm", "-rq", "pilots");
  cpSync(join(root, "corpus/T1"), join(root, "corpus/copy"), { recursive: true });
  editPlan(root, (plan) => {
    plan.tiers.copy = plan.tiers.T1;
    plan.runs.floor.tiers.push("copy");
  });
  expect(await register(root)).toMatchObject({ runs: [], leftOut: { T1: items.T1, copy: items.T1 } });
  await expect(pilot(root)).rejects.toThrow("before registration");

  const clone = cloneOf(root);
  await runStudy(clone);
  const [{ calls, standing }] = (await loadEvidence(clone)).runs;
  expect([calls.length, standing]).toEqual([2 * 4 * 3, "pre-registered"]);
  expect(calls.filter(({ item }) => items.T1.includes(item))).toEqual([]);
  expect((await studyStatus(clone)).committedUsd).toBeCloseTo(0.3);
  const values = Object.fromEntries((await analyze(clone)).entries.map(({ key, value }) => [key, value]));
  expect(values).toMatchObject({ "study/spend": 0.3, "study/piloted": 4, "tier/T1/items": 4 });
  expect(await failedChecks(clone)).toEqual([]);
});

it("shares the study's cap", async () => {
  const root = await unregistered({ budget_usd: 0.1 });
  await pilot(root, { items: 2 });
  await register(root);
  await expect(runStudy(root)).rejects.toThrow("budget of $0.10");
  expect(server.prompts).toHaveLength(9);
});

it("refuses to use up a tier, or to call a paid model with no budget", async () => {
  const root = await unregistered();
  await expect(pilot(root, { items: 6 })).rejects.toThrow("would leave the study none");
  editPlan(root, (plan) => Object.assign(plan, { budget_usd: 0 }));
  await expect(pilot(root)).rejects.toThrow("budget_usd");
  expect(server.prompts).toEqual([]);
});
