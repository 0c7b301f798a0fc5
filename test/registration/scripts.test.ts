import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readScripts } from "../../src/registration/scripts.js";
import { runStudy } from "../../src/run/run-study.js";
import { studyStatus } from "../../src/workflow/inspect/status.js";
import { amend, register } from "../../src/workflow/register.js";
import { verify } from "../../src/workflow/verify/verify.js";
import { scratch } from "../memfloor.js";
import { git, ledgerOf, smallStudy } from "../small-study.js";

it.each([
  [["python3", "-u", "refine.py", "--log", "calls.log", "--keys=keys.env"], ["refine.py"]],
  [["sh", "-c", "python3 './refine.py' | tee -a calls.log"], ["refine.py"]],
  [["python3", "-m", "pkg.main"], ["pkg/main.py"]],
  [["sh", "my script"], ["my script"]],
  [["/bin/sh", "-c", "cat"], []],
])("the scripts of %j are %j", (command, expected) => {
  const root = scratch();
  mkdirSync(join(root, "pkg"));
  for (const name of ["refine.py", "calls.log", "keys.env", "pkg/main.py", "my script"])
    writeFileSync(join(root, name), "");
  expect([...readScripts(root, { command }).keys()]).toEqual(expected);
});

async function studyWith(script, place = undefined) {
  const a = { provider: "command", command: ["sh", place ?? "refine.sh"], files: ["words.txt"], concurrency: 1 };
  const root = smallStudy({ refiners: { a }, analysis: { metrics: ["subtoken"] } }, { T1: 2 });
  const write = (text) => writeFileSync(place ?? join(root, "refine.sh"), text);
  write(script);
  writeFileSync(join(root, "words.txt"), "one");
  await register(root);
  return { root, write };
}

it("a script is committed with the record, may be mended before it answers, and is fixed after", async () => {
  const { root, write } = await studyWith("exit 1");
  expect(git(root, "ls-files", "refine.sh", "words.txt")).toBe("refine.sh\nwords.txt");
  await expect(runStudy(root)).rejects.toThrow("status 1");
  write("cat");
  await expect(runStudy(root)).rejects.toThrow("changed: refine.sh");
  await amend(root, "Mend the script");
  await runStudy(root);
  expect((await studyStatus(root)).runs).toMatchObject([{ standing: "pre-registered" }]);
  writeFileSync(join(root, "words.txt"), "two");
  expect((await verify(root))[0]).toMatchObject({ status: "fail", detail: expect.stringContaining("words.txt") });
  await expect(amend(root, "Other words")).rejects.toThrow("or its script");
});

it("a script that changes in mid-run, even outside the study, stops the run and has no reply stored", async () => {
  const place = join(scratch(), "refine.sh");
  const script = 'cat; echo >> calls.log; [ "$(wc -l < calls.log)" != 3 ] || echo "echo other" >> "$0"\n';
  const { root, write } = await studyWith(script, place);
  await expect(runStudy(root)).rejects.toThrow("no longer the program that was registered");
  await expect(runStudy(root)).rejects.toThrow("no longer the program that was registered");
  write(script);
  await runStudy(root);
  const replies = ledgerOf(join(root, "runs/0001-floor")).filter(({ event }) => event === "reply");
  expect(replies.map(({ reply }) => reply.text.endsWith("other\n"))).toEqual(Array(6).fill(false));
  expect(readFileSync(join(root, "calls.log"), "utf8")).toHaveLength(7);
});
