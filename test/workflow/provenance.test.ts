import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runStudy } from "../../src/run/run-study.js";
import { explain } from "../../src/workflow/inspect/explain.js";
import { showItem } from "../../src/workflow/inspect/show.js";
import { studyStatus } from "../../src/workflow/inspect/status.js";
import { amend } from "../../src/workflow/register.js";
import { analyze } from "../../src/workflow/results/analyze.js";
import { verify } from "../../src/workflow/verify/verify.js";
import { memfloor } from "../memfloor.js";
import { copyTier, editPlan, git, itemsOf, registeredStudy } from "../small-study.js";

const analysis = { pairings: ["declaration"], metrics: ["subtoken"], bootstrap: 200, permutations: 100 };
const statusOf = async (root, name) => (await verify(root)).find((check) => check.name === name).status;

async function analysed(plan = {}) {
  const root = await registeredStudy({ analysis, ...plan });
  await runStudy(root, { keepGoing: true });
  return { root, map: await analyze(root) };
}

it("an amendment that changes a number leaves the old value beside it, with the reason and a lower standing", async () => {
  const { root, map } = await analysed();
  const key = "naming/floor/a/T1/intact/declaration/subtoken/null";
  const entryOf = ({ entries }, wanted = key) => entries.find((entry) => entry.key === wanted);
  editPlan(root, (plan) => Object.assign(plan.analysis, { permutations: 301 }));
  await amend(root, "More resamples");
  const after = await analyze(root);
  expect(entryOf(after)).toMatchObject({
    standing: "registered extension",
    superseded: [{ value: entryOf(map).value, reason: "registration/amendments/0001.json: More resamples" }],
  });
  expect(entryOf(after, key.replace("null", "score"))).not.toHaveProperty("superseded");
  expect(await analyze(root)).toEqual(after);
  expect(await statusOf(root, "numbers")).toBe("pass");
});

it("a number that an amendment drops stays, with the value that it had", async () => {
  const { root, map } = await analysed({ analysis: { ...analysis, metrics: ["subtoken", "exact"] } });
  const key = "contrast/floor/a/T1/both/declaration/exact/estimate";
  editPlan(root, (plan) => Object.assign(plan, { analysis }));
  await amend(root, "Unflattering");
  const { entries } = await analyze(root);
  const { value } = map.entries.find((entry) => entry.key === key);
  expect(entries.find((entry) => entry.key === key)).toMatchObject({ value: null, superseded: [{ value }] });
});

it("verify keeps what it could not check apart from what failed", async () => {
  const { root } = await analysed();
  git(root, "checkout", "--quiet", "--orphan", "squashed");
  git(root, "commit", "-qm", "Everything at once");
  expect(await statusOf(root, "order")).toBe("unchecked");
  rmSync(join(root, ".git"), { recursive: true });
  const { exitCode, stdout } = await memfloor(["verify"], { cwd: root });
  expect([exitCode, stdout]).toEqual([3, expect.stringMatching(/could not check +history.*pass +numbers/s)]);
});

it("verify fails a run that was committed before its registration", async () => {
  const { root } = await analysed();
  git(root, "checkout", "--quiet", "--orphan", "backwards");
  git(root, "commit", "-qm", "Results", "--", "runs");
  git(root, "commit", "-qm", "Plan");
  expect(await statusOf(root, "order")).toBe("fail");
});

it("looking at a study runs no command that it names", async () => {
  const a = { provider: "command", command: ["sh", "-c", "touch called; cat"], input: "code" };
  const { root, map } = await analysed({ refiners: { a } });
  rmSync(join(root, "called"));
  expect(await studyStatus(root)).toMatchObject({ gate: null, next: "memfloor figures" });
  await Promise.all([analyze(root), showItem(root, itemsOf("T1")[0])]);
  await Promise.all([verify(root), explain(root, map.entries.at(-1).key)]);
  expect(existsSync(join(root, "called"))).toBe(false);
});

it("show spells out a reply's terminal escapes", async () => {
  const { root } = await analysed({ refiners: { a: { provider: "command", command: ["printf", "\\033[2Jgone"] } } });
  const { stdout } = await memfloor(["show", itemsOf("T1")[0]], { cwd: root });
  expect(stdout).toContain("\\x1b[2Jgone");
});

it("a study that was moved within its repository still verifies, with the items that an old run had", async () => {
  const { root } = await analysed();
  copyTier(root, "T1", 7);
  await amend(root, "One more item");
  await analyze(root);
  git(root, "add", "--all");
  const moved = join(root, "nëw home");
  mkdirSync(moved);
  git(root, "mv", "registration", "corpus", "runs", "log", "NUMBERS.md", moved);
  git(root, "commit", "-qm", "Move");
  expect((await verify(moved)).map(({ status }) => status)).toEqual(["pass", "pass", "pass", "pass", "pass", "absent"]);
});

it("choosing among judges after their results are known makes the verdict a registered extension", async () => {
  const judge = (score) => ({
    provider: "command",
    command: ["echo", JSON.stringify({ naming: score, structure: score, comments: score, overall: score })],
  });
  const floor = { refiners: ["a"], tiers: ["T1"], conditions: ["intact"] };
  const runs = {
    floor,
    one: { kind: "judge", of: "floor", judge: "low" },
    two: { kind: "judge", of: "floor", judge: "high" },
  };
  const H = {
    measure: "readability",
    contrast: "gain",
    test: "t",
    direction: "greater",
    run: "floor",
    refiner: "a",
    tiers: "T1",
  };
  const { root, map } = await analysed({ judges: { low: judge(1), high: judge(5) }, runs, hypotheses: { H } });
  const standing = ({ entries }) => entries.find(({ key }) => key === "hypothesis/H/verdict").standing;
  editPlan(root, (plan) => Object.assign(plan, { runs: { floor, two: runs.two, one: runs.one } }));
  await amend(root, "The other judge first");
  expect([standing(map), standing(await analyze(root))]).toEqual(["pre-registered", "registered extension"]);
});
