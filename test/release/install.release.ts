import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { beforeAll, expect, it } from "vitest";
import { scratch } from "../memfloor.js";

const PROGRAM = `
import { analyze, type NumberMap, pairedMde, studyStatus, wilcoxonSignedRank } from "memfloor";

const p: number = wilcoxonSignedRank([1, 2, 3, 4, 5]).p;
const map: NumberMap = await analyze("study");
// @ts-expect-error The types are real, so a wrong method does not compile.
export const wrong = () => pairedMde({ sd: 1, n: 5, method: "z" });
console.log(JSON.stringify([p, map.origin, (await studyStatus("study")).gate]));
`;

let clone;
beforeAll(async () => {
  clone = scratch();
  await execa("git", ["clone", "--quiet", resolve("."), clone]);
});

async function tarball() {
  await execa("npm", ["ci"], { cwd: clone });
  const { stdout } = await execa("npm", ["pack", "--silent"], { cwd: clone });
  return join(clone, stdout.split("\n").at(-1));
}

it.each([
  ["a packed tarball", tarball],
  ["a git URL", () => `git+${pathToFileURL(resolve("."))}`],
])(
  "installed from %s into a clean folder, the demo runs and a TypeScript program uses the library",
  async (_, source) => {
    const cwd = scratch();
    const run = (program, ...args) => execa(program, args, { cwd, preferLocal: true, localDir: cwd });
    writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
    await run("npm", "install", "--engine-strict", await source(), "@types/node@20");

    const { stdout } = await run("memfloor", "demo", "study");
    expect(stdout).toContain("rule-based control");
    expect(stdout.split("\n").at(-1)).toContain(join("study", "analysis", "report.html"));
    expect(existsSync(join(cwd, "study/analysis/report.html"))).toBe(true);
    await run("memfloor", "-C", "study", "verify");

    writeFileSync(join(cwd, "use.ts"), PROGRAM);
    await run(
      resolve("node_modules/.bin/tsc"),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "--types",
      "node",
      "use.ts",
    );
    expect(JSON.parse((await run("node", "use.js")).stdout)).toEqual([0.0625, "study", null]);
  },
);
