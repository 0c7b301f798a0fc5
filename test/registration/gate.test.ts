import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { sha256 } from "../../src/base/digest.js";
import { passGate } from "../../src/registration/gate.js";
import { runStudy } from "../../src/run/run-study.js";
import { memfloor, scratch } from "../memfloor.js";
import { edit, git, itemsOf, registeredStudy, served, smallStudy } from "../small-study.js";
import { openaiStandIn } from "../stand-ins/openai.js";

const [ITEM] = itemsOf("T1");
let server;
let original;
beforeAll(async () => {
  server = await openaiStandIn();
  original = await registeredStudy({ refiners: { a: served(server) } });
});
afterAll(() => server.close());

function clone(...flags) {
  const root = scratch();
  git(root, "clone", "--quiet", ...flags, pathToFileURL(original).href, ".");
  return root;
}

async function expectRefusal(root, message, args = []) {
  const calls = server.requests.length;
  const { exitCode, stderr } = await memfloor(["run", ...args], { cwd: root });
  expect(stderr).toContain(message);
  expect(exitCode).toBe(1);
  expect(server.requests.length).toBe(calls);
  expect(existsSync(join(root, "runs"))).toBe(false);
}

describe("run makes no call, exits 1 and names the cause", () => {
  it.each([
    "registration/plan.yaml",
    "registration/prompts/refine.txt",
    `corpus/T1/${ITEM}.c`,
    `corpus/T1/decompiled/${ITEM}.O0.c`,
  ])("when one byte of %s has changed", async (path) => {
    const root = clone();
    edit(root, path, (text) => `${text} `);
    await expectRefusal(root, path);
  });

  it("when the plan is not registered", () =>
    expectRefusal(smallStudy({ refiners: { a: served(server) } }), "plan.yaml is not registered"));

  it("when the run is not in the plan", () => expectRefusal(clone(), 'no run "flor". Did you mean "floor"?', ["flor"]));
});

describe("the gate stays shut", () => {
  it("for a change that was committed but not registered", async () => {
    const root = clone();
    edit(root, "registration/prompts/refine.txt", (text) => `${text}!`);
    git(root, "commit", "-qam", "Tweak");
    await expect(passGate(root)).rejects.toThrow("changed: registration/prompts/refine.txt");
  });

  it("for an item added to a sealed tier", async () => {
    const root = clone();
    writeFileSync(join(root, "corpus/T1/late.c"), "");
    await expect(passGate(root)).rejects.toThrow("new: corpus/T1/late.c");
  });

  it("for a record that was edited to match a new prompt", async () => {
    const root = clone();
    const digest = () => sha256(readFileSync(join(root, "registration/prompts/refine.txt")));
    const before = digest();
    edit(root, "registration/prompts/refine.txt", (text) => `${text}!`);
    edit(root, "registration/record.json", (text) => text.replace(before, digest()));
    git(root, "commit", "-qam", "Tweak");
    await expect(passGate(root)).rejects.toThrow("record.json has changed since it was committed");
  });

  it("on a branch that the registration is no ancestor of", async () => {
    const root = clone();
    git(root, "checkout", "--quiet", "--orphan", "other");
    await expect(passGate(root)).rejects.toThrow("in no commit behind HEAD");
  });

  it("when git is killed, and does not take that for an empty history", async () => {
    const [root, bin] = [clone(), scratch()];
    writeFileSync(join(bin, "git"), "#!/bin/sh\nkill -9 $$\n", { mode: 0o755 });
    const { exitCode, stderr } = await memfloor(["run"], { cwd: root, env: { PATH: `${bin}:${process.env.PATH}` } });
    expect([exitCode, stderr]).toEqual([3, "memfloor: git failed: it was stopped."]);
  });

  it("in a shallow clone", () => expect(passGate(clone("--depth", "1"))).rejects.toThrow("git fetch --unshallow"));
});

describe("the gate opens", () => {
  it("in a clone that converts line ends", async () => {
    expect(await runStudy(clone("--config", "core.autocrlf=true"))).toMatchObject([{ id: "0001-floor", calls: 18 }]);
  });

  it("after every author and date is rewritten", async () => {
    const root = clone();
    const head = git(root, "rev-parse", "HEAD");
    git(
      root,
      "commit",
      "--quiet",
      "--amend",
      "--no-edit",
      "--author=other <other@example.invalid>",
      "--date=2001-01-01",
    );
    expect(git(root, "rev-parse", "HEAD")).not.toBe(head);
    expect((await passGate(root))[0].digest).toBe((await passGate(original))[0].digest);
  });
});

it("commits a run whatever the ignore file and hooks say, and leaves the user's changes alone", async () => {
  const root = clone();
  writeFileSync(join(root, ".gitignore"), "runs/\nlog/\n");
  writeFileSync(join(root, "staged.txt"), "mine");
  git(root, "add", "staged.txt");
  writeFileSync(join(root, ".git/hooks/pre-commit"), "#!/bin/sh\nexit 1\n");
  chmodSync(join(root, ".git/hooks/pre-commit"), 0o755);
  await runStudy(root);
  expect(git(root, "status", "--porcelain")).toBe("A  staged.txt\n?? .gitignore");
  expect(git(root, "ls-tree", "--name-only", "HEAD:runs/0001-floor").split("\n")).toEqual([
    "done.json",
    "inputs.jsonl",
    "ledger-0001.jsonl",
    "run.json",
  ]);
});
