import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scratch } from "./memfloor.js";

test("the built library loads as an ES module, and its bundled distributions work", async () => {
  const program = join(scratch(), "use.mjs");
  writeFileSync(
    program,
    `import { spearman } from "${pathToFileURL(resolve("dist/index.js"))}";
     console.log(spearman([1, 2, 3, 4], [1, 3, 2, 4]).p);`,
  );
  // With four pairs t has two degrees of freedom, and p is then 1 - rho.
  expect(Number((await execa(process.execPath, [program])).stdout)).toBeCloseTo(0.2, 12);
});

test("what is built imports only the packages that an install brings", () => {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const imported = readdirSync("dist", { recursive: true })
    .filter((path) => /\.(js|d\.ts)$/.test(path))
    .flatMap((path) => [
      ...readFileSync(join("dist", path), "utf8").matchAll(/^(?:import|export) .*"([^."][^"]*)";$/gm),
    ])
    .filter(([line]) => !line.includes(" = "))
    .map(([, name]) => /^(@[^/]+\/)?[^/]+/.exec(name)[0]);
  expect(imported).toContain("zod");
  expect(imported.filter((name) => !isBuiltin(name) && !(name in dependencies))).toEqual([]);
});

test("the licences of the bundled packages ship with them", () => {
  const notices = readFileSync("dist/THIRD-PARTY-LICENSES.txt", "utf8");
  for (const text of ["@stdlib/stats-base-dists-t-cdf", "Apache License", "commander", "tree-sitter-c"]) {
    expect(notices).toContain(text);
  }
});
