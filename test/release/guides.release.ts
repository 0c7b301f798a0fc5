import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { GIT_IDENTITY, MAIN, scratch } from "../memfloor.js";

/** A page's `sh` blocks are one script. Commands that need a key, a GPU or the reader's own files are in `console` blocks. */
const guides = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => [
    page,
    [...readFileSync(page, "utf8").matchAll(/^```sh\n([\s\S]*?)^```$/gm)].map(([, block]) => block).join(""),
  ])
  .filter(([, script]) => script !== "");

it.each(guides)("the commands of %s run in an empty folder", async (_, script) => {
  const bin = scratch();
  symlinkSync(MAIN, join(bin, "memfloor"));
  const env = { ...GIT_IDENTITY, PATH: `${bin}:${process.env.PATH}` };
  const { exitCode, all } = await execa("bash", ["-eux", "-c", script], {
    cwd: scratch(),
    env,
    all: true,
    reject: false,
  });
  expect(exitCode, all).toBe(0);
});
