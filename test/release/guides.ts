import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { GIT_IDENTITY, MAIN, scratch } from "../memfloor.js";

/**
 * Each page of a checkout's docs, with its `sh` blocks as one script. Commands that need a key, a GPU or the reader's
 * own files are in `console` blocks.
 */
export function guidesIn(checkout) {
  return ["README.md", ...readdirSync(join(checkout, "docs")).map((name) => `docs/${name}`)]
    .filter((page) => page.endsWith(".md"))
    .map((page) => {
      const blocks = readFileSync(join(checkout, page), "utf8").matchAll(/^```sh\n([\s\S]*?)^```$/gm);
      return [page, [...blocks].map(([, block]) => block).join("")];
    })
    .filter(([, script]) => script !== "");
}

/** Runs a guide's script in an empty folder, with today's build as `memfloor`. */
export async function expectToRun(script) {
  const bin = scratch();
  symlinkSync(MAIN, join(bin, "memfloor"));
  const env = { ...GIT_IDENTITY, PATH: `${bin}:${process.env.PATH}` };
  const options = { cwd: scratch(), env, all: true, reject: false };
  const { exitCode, all } = await execa("bash", ["-eux", "-c", script], options);
  expect(exitCode, all).toBe(0);
}
