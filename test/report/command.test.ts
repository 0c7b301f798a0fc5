import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../src/base/digest.js";
import { formatNumbers } from "../../src/numbers/format.js";
import { splitKey } from "../../src/numbers/keys.js";
import { publishedNumbers } from "../../src/report/outputs.js";
import { writeFigures } from "../../src/workflow/results/figures.js";
import { memfloor, scratch } from "../memfloor.js";
import { syntheticMap } from "./synthetic.js";

const MAP = syntheticMap({ refiners: ["model"], tiers: ["T1"] });

/** Gives the folder a NUMBERS.md that holds only these families. */
function study(root, ...families) {
  const entries = MAP.entries.filter(({ key }) => families.includes(key.split("/")[0]));
  writeFileSync(join(root, "NUMBERS.md"), formatNumbers({ ...MAP, entries }));
  return root;
}

const read = (...parts) => readFileSync(join(...parts), "utf8");

test("figures needs only NUMBERS.md, and ends with the path of its report", async () => {
  const root = study(scratch(), "difficulty");
  const { exitCode, stdout } = await memfloor(["-C", root, "figures"]);
  expect(exitCode).toBe(0);
  expect(stdout.split("\n").at(-1)).toBe(`Report: ${join(root, "analysis", "report.html")}`);
  expect(read(root, "analysis/tables/table-1.md")).toContain("Statements");
});

test("without NUMBERS.md it names the command that writes one", async () => {
  await expect(writeFigures(scratch())).rejects.toThrow("memfloor analyze");
});

test("its own stale files are removed, and a user's files and edits stay", async () => {
  const root = study(scratch(), "difficulty", "manipulation");
  await writeFigures(root);
  const mine = ["notes.txt", "tables/table-9.md", "tables/table-2.tex"];
  for (const path of mine) writeFileSync(join(root, "analysis", path), "mine");
  const { removed } = await writeFigures(study(root, "difficulty"));
  expect(removed).toEqual(["tables/table-2.md", "tables/table-2.csv"]);
  expect(existsSync(join(root, "analysis/tables/table-2.md"))).toBe(false);
  for (const path of mine) expect(read(root, "analysis", path)).toBe("mine");
});

test("nothing outside analysis/ is touched through a link or a manifest", async () => {
  const root = study(scratch(), "difficulty");
  writeFileSync(join(root, "thesis.txt"), "mine");
  mkdirSync(join(root, "analysis"));
  symlinkSync("../thesis.txt", join(root, "analysis/report.html"));
  writeFileSync(
    join(root, "analysis/manifest.json"),
    JSON.stringify({ format: 1, files: { "../thesis.txt": sha256("mine") } }),
  );
  await writeFigures(root);
  expect(read(root, "thesis.txt")).toBe("mine");

  symlinkSync("..", join(root, "analysis/figures"));
  await expect(writeFigures(root)).rejects.toThrow("is a link or a file");
});

test("--published needs no study, labels all as the paper's, and leaves out what the paper only draws", async () => {
  const root = scratch();
  const { report, files, omitted } = JSON.parse(
    (await memfloor(["-C", root, "--json", "figures", "--published"])).stdout,
  );
  const folder = join(root, "analysis", "published");
  expect(report).toBe(join(folder, "report.html"));
  expect(omitted.map(({ name }) => name)).toEqual(["Figure 3", "Figure 5"]);
  for (const path of files.filter((name) => /(svg|md|html|tex|csv)$/.test(name))) {
    expect(read(folder, path), path).toMatch(path.endsWith("csv") ? /,published\n/ : /paper's printed values/);
  }
  expect(read(folder, "tables/table-5.md")).toContain("+0.040 [−0.000, +0.088]");
  expect(read(folder, "tables/table-8.md")).toContain("| +0.1442 | 0.1495 | +0.1595 |");
  expect(read(folder, "tables/table-9.md")).toContain("| Total | 100/125 | 98/125 | 77/125 | 75/125 |");
});

test("the paper's map uses known keys, and its values agree with one another", () => {
  const { entries } = publishedNumbers();
  const values = Object.fromEntries(entries.map(({ key, value }) => [key, value]));
  expect(entries.filter(({ key, standing }) => !splitKey(key) || standing !== "published")).toEqual([]);
  const sums = [
    [/margin$/, (key) => values[key.replace("margin", "score")] - values[key.replace("margin", "null")]],
    [
      /\/both\/.*estimate$/,
      (key) => values[key.replace("both", "dataflow")] + values[key.replace("both", "type-prefixes")],
    ],
    [/-gap$/, (key) => values[key.replace(/gap$/, "refined")] - values[key.replace(/gap$/, "raw")]],
    [
      /\/all\/(passed|compiled)$/,
      (key) => ["O0", "O1", "O2", "O3", "Os"].reduce((sum, level) => sum + values[key.replace("all", level)], 0),
    ],
  ];
  for (const [pattern, expected] of sums) {
    const keys = Object.keys(values).filter((key) => pattern.test(key));
    expect(keys.length).toBeGreaterThan(3);
    for (const key of keys) expect(Math.abs(values[key] - expected(key)), key).toBeLessThan(0.0011);
  }
});
