import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { memfloor } from "../memfloor.js";
import { editPlan, git, registeredStudy } from "../small-study.js";

const ESCAPES = "\u001b]0;title\u0007\u009b2J";
const CONTROL = /[^\P{Cc}\n\t]/u;

test("escape codes from a plan or a model reach no output, commit message or sheet", async () => {
  const reply = `int f(int a) { return puts("${ESCAPES}"); }`;
  const refiners = { a: { provider: "command", command: ["printf", "%s", reply] } };
  const root = await registeredStudy({ title: `A ${ESCAPES}`, refiners, analysis: { metrics: ["exact"] } }, { T1: 2 });
  const outputs = [];
  const run = async (...args) => {
    const { stdout, stderr, exitCode } = await memfloor(["-C", root, ...args]);
    outputs.push(stdout, stderr);
    return exitCode;
  };
  for (const args of [["run"], ["analyze"], ["figures"], ["--json", "show", "binary_search"], ["status"]]) {
    expect(await run(...args)).toBe(0);
  }
  editPlan(root, (plan) => Object.assign(plan, { [ESCAPES]: 1 }));
  expect(await run("amend", "--reason", "why")).toBe(2);
  expect(outputs.at(-1)).toContain("\\x1b]0;title");

  const sheets = readdirSync(root, { recursive: true }).filter((name) => /\.(csv|tex)$|^analysis.*\.md$/.test(name));
  expect(sheets.length).toBeGreaterThan(1);
  for (const name of sheets) expect(readFileSync(join(root, name), "utf8"), name).not.toMatch(CONTROL);
  expect([...outputs, git(root, "log", "--format=%B")].join("")).not.toMatch(CONTROL);
});
