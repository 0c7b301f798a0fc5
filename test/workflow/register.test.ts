import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readHistory } from "../../src/registration/history.js";
import { loadEvidence } from "../../src/run/evidence/load-evidence.js";
import { runStudy } from "../../src/run/run-study.js";
import { studyStatus } from "../../src/workflow/inspect/status.js";
import { amend, register, sealCorpus } from "../../src/workflow/register.js";
import { memfloor } from "../memfloor.js";
import { copyTier, edit, editPlan, git, registeredStudy, served, smallStudy } from "../small-study.js";
import { openaiError, openaiStandIn } from "../stand-ins/openai.js";

const FLOOR = { contrast: "both", test: "wilcoxon", direction: "greater", run: "floor", refiner: "a", tiers: "T1" };

describe("register refuses", () => {
  it("the paper's Wilcoxon test on five items, and names six", async () => {
    const root = smallStudy({ hypotheses: { H: FLOOR } }, { T1: 5 });
    await expect(register(root)).rejects.toThrow(/Hypothesis H .*n = 5.*\b6\b/s);
    expect(readHistory(root)).toEqual([]);
  });

  it("the same test on a subset of five", () =>
    expect(
      register(smallStudy({ subsets: { few: { first: 5 } }, hypotheses: { H: { ...FLOOR, subset: "few" } } })),
    ).rejects.toThrow("n = 5"));

  it.each([
    [{ provider: "anthropic", model: "claude-sonnet-5", temperature: 0 }, 1, "rejects temperature"],
    [{ provider: "anthropic", model: "claude-unheard-of" }, 1, "no known price"],
    [{ provider: "anthropic", model: "claude-sonnet-5" }, 0, "budget_usd"],
  ])("%j on a budget of %d", (a, budget_usd, message) =>
    expect(register(smallStudy({ refiners: { a }, budget_usd }))).rejects.toThrow(message),
  );

  it("a prompt with no place for the code", async () => {
    const root = smallStudy();
    edit(root, "registration/prompts/refine.txt", (text) => text.replace("{{code}}", "{code}"));
    await expect(register(root)).rejects.toThrow("must hold {{code}}");
  });

  it("with the commands to run where git has no user, and writes no record", async () => {
    const root = smallStudy();
    git(root, "config", "user.useConfigOnly", "true");
    const unset = Object.fromEntries(
      Object.keys(process.env).flatMap((name) => (name.startsWith("GIT_") ? [[name, undefined]] : [])),
    );
    const env = { ...unset, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
    const { exitCode, stderr } = await memfloor(["register"], { cwd: root, env });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("git config --global user.name")]);
    expect(existsSync(join(root, "registration/record.json"))).toBe(false);
  });
});

it("a tier written after registration is sealed by a later commit, and stays pre-registered", async () => {
  const tiers = { T1: { levels: ["O0"] }, T3: { levels: ["O0"], novel: true, items: 3 } };
  const root = smallStudy({ tiers, runs: { floor: { refiners: ["a"], tiers: ["T1", "T3"] } } }, { T1: 3 });
  const record = await register(root);
  expect(record.plan.analysis.bootstrap).toBe(10_000);
  expect(await register(root)).toEqual(record);
  await expect(runStudy(root)).rejects.toThrow("T3 is not sealed");
  await expect(sealCorpus(root)).rejects.toThrow("fewer items");

  copyTier(root, "T3", 3);
  expect(await sealCorpus(root)).toEqual(["T3"]);
  await runStudy(root);
  expect(git(root, "log", "--reverse", "--format=%s").split("\n")).toEqual([
    "Register the plan",
    "Seal the corpus",
    "Begin run 0001-floor",
    "Finish run 0001-floor",
  ]);
  expect(readdirSync(join(root, "log")).map((name) => name.split("-").at(-1))).toEqual([
    "registration.json",
    "seal.json",
    "run.json",
    "run.json",
  ]);
  expect((await studyStatus(root)).runs).toMatchObject([{ state: "finished", standing: "pre-registered", calls: 18 }]);
});

describe("an amendment", () => {
  it("made after results adds a registered extension, and an earlier run keeps the items that it had", async () => {
    const root = await registeredStudy({}, { T1: 3 });
    await runStudy(root);
    editPlan(root, (plan) => Object.assign(plan.runs, { more: plan.runs.floor }));
    copyTier(root, "T1", 4);
    await expect(register(root)).rejects.toThrow("memfloor amend");
    expect(await amend(root, "One more item")).toMatchObject({ kind: "amendment", runs: ["0001-floor"] });
    await runStudy(root);
    const { runs } = await loadEvidence(root);
    expect(runs.map((run) => [run.id, run.standing, run.tiers[0].items.length])).toEqual([
      ["0001-floor", "pre-registered", 3],
      ["0002-more", "registered extension", 4],
    ]);
    await expect(amend(root, "Nothing")).rejects.toThrow("nothing to amend");
  });

  it.each([
    ["its settings", (plan) => Object.assign(plan.runs.floor, { draws: 2 })],
    ["or the seed", (plan) => Object.assign(plan, { seed: 1 })],
    ["the model a", (plan) => Object.assign(plan.refiners.a, { model: "prior" })],
    ["stays in the plan", (plan) => Object.assign(plan, { runs: { renamed: plan.runs.floor } })],
  ])("cannot restate a finished run: %s", async (message, change) => {
    const root = await registeredStudy({}, { T1: 2 });
    await runStudy(root);
    editPlan(root, change);
    await expect(amend(root, "why")).rejects.toThrow(message);
  });

  it("can mend a model that has answered nothing", async () => {
    const server = await openaiStandIn(({ request }) =>
      request.json.model === "m" ? "int f(){}" : openaiError(404, "No such model"),
    );
    const root = await registeredStudy({ refiners: { a: served(server, { model: "typo" }) } }, { T1: 2 });
    await expect(runStudy(root)).rejects.toThrow("No such model");
    editPlan(root, (plan) => Object.assign(plan.refiners.a, { model: "m" }));
    await amend(root, "A typo");
    await runStudy(root);
    await server.close();
    expect((await loadEvidence(root)).runs).toMatchObject([{ id: "0001-floor", standing: "pre-registered" }]);
  });
});
