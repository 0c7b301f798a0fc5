// What users made with release 0.1.0 must keep working. The release itself comes from this repository's history.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { readNumbers } from "../../src/numbers/parse.js";
import { GIT_IDENTITY, memfloor, scratch } from "../memfloor.js";
import { codeIn, edit, git, ledgerOf, served } from "../small-study.js";
import { openaiStandIn } from "../stand-ins/openai.js";
import { expectToRun, guidesIn } from "./guides.js";

const RELEASED = "4b84df0";

/** The released commit, which is both that release's source and the study that it analysed. */
function checkOutRelease() {
  const root = scratch();
  git(root, "clone", "--quiet", "--no-checkout", resolve("."), ".");
  git(root, "checkout", "--quiet", RELEASED);
  return root;
}

async function today(root, ...args) {
  const { exitCode, stdout, stderr } = await memfloor([...args, "--json"], { cwd: root });
  expect(exitCode, stdout + stderr).toBe(0);
  return JSON.parse(stdout);
}

const released = checkOutRelease();

it.each(guidesIn(released))("the commands of the released %s still run", (_, script) => expectToRun(script));

describe("the released study", () => {
  it("opens, fails no check, and keeps each value or supersedes it when it is analysed and drawn again", async () => {
    const root = checkOutRelease();
    const { gate, runs } = await today(root, "status");
    expect([gate, runs.map(({ state }) => state)]).toEqual([null, Array(6).fill("finished")]);
    const { source, calls } = await today(root, "show", "gcd", "--level", "O0");
    expect(source).toBe(readFileSync(join(root, "corpus/T1/gcd.c"), "utf8"));
    expect(new Set(calls.map(({ run }) => run))).toEqual(new Set(["floor-360m", "floor-1.7b", "controls"]));
    const { checks } = JSON.parse((await memfloor(["verify", "--json"], { cwd: root })).stdout);
    const numbers = checks.find(({ name }) => name === "numbers");
    // The method has changed since, so today's release computes some values differently, and says which.
    expect(numbers).toMatchObject({ status: "unchecked", detail: expect.stringContaining("memfloor 0.1.0 can check") });
    expect(checks.filter((check) => check !== numbers && check.status !== "pass")).toEqual([]);
    expect(git(root, "status", "--porcelain")).toBe("");
    const listed = new Set(numbers.detail.match(/(?<=^ {2})\S+\/\S+(?=:)/gm));
    // What follows the paper's method has not changed.
    const byThePaper = /^(correctness|difficulty|naming\/.*\/declaration\/cosine\/score|hypothesis\/.*\/verdict)/;
    expect([...listed].filter((key) => byThePaper.test(key))).toEqual([]);

    const entries = () => readNumbers(join(root, "NUMBERS.md")).entries;
    const before = entries().filter(({ key, value }) => typeof value === "number" || key.endsWith("/verdict"));
    await today(root, "analyze");
    await today(root, "figures");
    const after = new Map(entries().map((entry) => [entry.key, entry]));
    const kept = (key) => (listed.has(key) ? after.get(key).superseded.at(-1) : after.get(key)).value;
    expect(before.map(({ key }) => [key, kept(key)])).toEqual(before.map(({ key, value }) => [key, value]));
    expect((await today(root, "verify")).checks.map(({ status }) => status)).toEqual(Array(6).fill("pass"));
  });

  it.each([
    ["NUMBERS.md", "0.030216", "0.130216", "numbers"],
    ["NUMBERS.md", "Not every deciding test", "Every deciding test", "numbers"],
    ["analysis/tables/table-4.tex", "0.236", "0.336", "analysis"],
    ["runs/0001-floor-360m/ledger-0001.jsonl", "param_1", "param_9", "runs"],
  ])("fails once %s has %s changed to %s", async (path, from, to, name) => {
    const root = checkOutRelease();
    edit(root, path, (text) => text.replace(from, to));
    const { exitCode, stdout } = await memfloor(["verify", "--json"], { cwd: root });
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout).checks).toContainEqual(expect.objectContaining({ name, status: "fail" }));
  });
});

describe("a run that the released build left unfinished", () => {
  const earlier = (cwd, ...args) =>
    execa(process.execPath, [join(released, "dist/cli/main.js"), ...args], { cwd, env: GIT_IDENTITY });
  beforeAll(() => execa("npm", ["ci"], { cwd: released }));

  it("is resumed with no stored reply asked for again, and gives the numbers of an unbroken run", async () => {
    const KILLED_AT = 30;
    let running;
    const server = await openaiStandIn(({ prompt, index }) => {
      if (index === KILLED_AT) running.kill("SIGKILL");
      return codeIn(prompt).replaceAll("param_1", "values");
    });
    const plan = {
      title: "Stopped half way",
      tiers: { T1: { levels: ["O0"] } },
      refiners: { a: served(server, { concurrency: 1 }) },
      runs: { floor: { refiners: ["a"], tiers: ["T1"] } },
    };
    const root = scratch();
    await earlier(root, "init", ".");
    writeFileSync(join(root, "registration/plan.yaml"), stringify(plan));
    await earlier(root, "register");
    const unbroken = scratch();
    cpSync(root, unbroken, { recursive: true });
    running = earlier(root, "run");
    await expect(running).rejects.toMatchObject({ signal: "SIGKILL" });
    const replies = () => ledgerOf(join(root, "runs/0001-floor")).filter(({ event }) => event === "reply");
    const stored = replies();
    expect(stored).toHaveLength(KILLED_AT);
    expect((await today(root, "status")).runs).toMatchObject([{ state: "unfinished" }]);

    await today(root, "run");
    expect(replies().slice(0, KILLED_AT)).toEqual(stored);
    // 25 items under three conditions, and once more the call that was in flight.
    expect([replies().length, server.prompts.length]).toEqual([75, 76]);
    const resumedPrompts = new Set(server.prompts);
    await earlier(unbroken, "run");
    await server.close();
    expect(new Set(server.prompts.slice(76))).toEqual(resumedPrompts);
    expect(await today(root, "analyze")).toEqual(await today(unbroken, "analyze"));
    rmSync(join(root, "pairs.csv"));
    await today(root, "verify");
  });
});
