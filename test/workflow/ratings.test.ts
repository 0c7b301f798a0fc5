import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { formatCsv } from "../../src/report/csv.js";
import { loadEvidence } from "../../src/run/evidence/load-evidence.js";
import { runStudy } from "../../src/run/run-study.js";
import { exportRatings } from "../../src/workflow/ratings/export.js";
import { importRatings } from "../../src/workflow/ratings/import.js";
import { scratch } from "../memfloor.js";
import { registeredStudy } from "../small-study.js";
import { filled } from "./full-study.js";

let study;
let sheet;
let rows;
beforeAll(async () => {
  const j = { provider: "command", command: ["echo", '{"naming":1,"structure":2,"comments":3,"overall":4}'] };
  const runs = {
    floor: { refiners: ["a"], tiers: ["T1"], conditions: ["intact"] },
    judged: { kind: "judge", of: "floor", judge: "j" },
  };
  study = await registeredStudy({ judges: { j }, runs });
  await runStudy(study);
  sheet = join(scratch(), "sheet.csv");
  exportRatings(study, sheet, { pairs: 5, repeats: 2 });
  rows = filled(readFileSync(sheet));
});

async function imported(content) {
  const root = scratch();
  cpSync(study, root, { recursive: true });
  writeFileSync(join(root, "filled.csv"), content);
  await importRatings(root, join(root, "filled.csv"));
  return (await loadEvidence(root)).runs.at(-1);
}

const withCell = (row, column, value) => rows.map((cells, at) => (at === row ? cells.with(column, value) : cells));
const quoted = (cell) => (/[;"\n]/.test(cell) ? `"${String(cell).replaceAll('"', '""')}"` : cell);

it("a sheet names no arm, item or level, varies which arm comes first, and is never overwritten", () => {
  expect(readFileSync(sheet, "utf8")).not.toMatch(/\b(raw|T1|O0|intact|binary_search)\b/);
  expect(rows).toHaveLength(1 + 2 * 7);
  expect(new Set(rows.filter((_, index) => index % 2 === 1).map((row) => row.at(-1).includes("param_1"))).size).toBe(2);
  expect(() => exportRatings(study, sheet)).toThrow("exists");
});

it("each score lands on the function that was shown beside it, as an exploratory run", async () => {
  const { ratings, standing } = await imported(formatCsv(rows));
  const scoresOf = (raw) =>
    rows.slice(1).flatMap((row) => (row.at(-1).includes("param_1") === raw ? [row.slice(2, 6).join()] : []));
  const stored = (arm) =>
    ratings.flatMap((rating) => (rating.arm === arm ? [Object.values(rating.scores).join()] : []));
  expect([stored("raw").sort(), stored("a").sort()]).toEqual([scoresOf(true).sort(), scoresOf(false).sort()]);
  expect([standing, ratings.filter(({ retest }) => retest).length]).toEqual(["exploratory", 4]);
});

it("a sheet saved by a German Excel, sorted, with a title and empty rows, imports the same", async () => {
  const [head, ...body] = rows;
  const typed = body
    .sort()
    .map(([id, pair, score, ...rest]) => [id.toUpperCase(), pair, `${score},0`, ...rest, "schön"]);
  const table = [["My ratings, round 1"], [], head.map((name) => name.toUpperCase()), ...typed, ["", "", ""]];
  const excel = Buffer.from(table.map((row) => `${row.map(quoted).join(";")}\r\n`).join(""), "latin1");
  expect((await imported(excel)).ratings).toEqual((await imported(formatCsv(rows))).ratings);
});

it("a sheet with mixed line ends loses no row", async () => {
  const mixed = rows.map((row, index) => formatCsv([row]).replace(/\n$/, index % 3 === 0 ? "\r\n" : "\n")).join("");
  expect((await imported(mixed)).ratings).toHaveLength(14);
});

it.each([
  ["a row of totals", () => [...rows, ["Mean", "", 3, 3, 3, 3]], /row 16 has scores but no id/],
  ["a score out of range", () => withCell(3, 2, 7), /row 4: naming is "7"/],
  ["a missing score", () => withCell(3, 5, ""), /row 4: overall is ""/],
  ["an unknown id", () => withCell(2, 0, "r0000000000"), /row 3: .* is no id/],
  ["a copied row", () => [...rows, rows[1]], /stands twice/],
  ["half a pair", () => rows.toSpliced(1, 1), /other function of this pair/],
  ["no header", () => rows.slice(1), /no row with the columns/],
])("%s is refused, with its row", (_, table, message) => expect(imported(formatCsv(table()))).rejects.toThrow(message));
