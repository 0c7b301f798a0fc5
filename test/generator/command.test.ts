import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { sha256 } from "../../src/base/digest.js";
import { itemIds } from "../../src/corpus/store/folder.js";
import { parseSynonyms } from "../../src/corpus/store/synonyms.js";
import { proveTier } from "../../src/generator/prove.js";
import { generateTier } from "../../src/generator/tier.js";
import { memfloor, scratch } from "../memfloor.js";

const PLAN = `title: Generated
tiers: { G: { levels: [O0], items: 12 } }
refiners: { prior: { provider: control, model: prior } }
runs: { floor: { refiners: [prior], tiers: [G], conditions: [intact, scrambled] } }
`;

const root = join(scratch(), "study");
const generate = (...args) => memfloor(["-C", root, "corpus", "generate", ...args]);
const read = (path) => readFileSync(join(root, path), "utf8");
const sources = (tier) => itemIds(root, tier).map((id) => read(`corpus/${tier}/${id}.c`));
const [first, second] = [sha256("first"), sha256("second")];
const make = (tier, options = {}) =>
  generateTier(root, { tier, count: 12, like: "T1", registration: first, ...options });
const prove = (tier, options = {}) => proveTier(root, { tier, registrations: [first], ...options });

let unregistered;
let generated;
beforeAll(async () => {
  await memfloor(["init", root], { reject: true });
  writeFileSync(join(root, "registration/plan.yaml"), PLAN);
  unregistered = { ...(await generate("--tier", "G")), wrote: existsSync(join(root, "corpus/G")) };
  await memfloor(["-C", root, "register"], { reject: true });
  generated = await generate("--tier", "G");
});

test("an unregistered study is refused", () => {
  expect(unregistered).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("not registered"), wrote: false });
});

test("the planned number of items is written, with synonyms and the digests that will prove them", () => {
  const { salt } = JSON.parse(read(".memfloor/salts/G.json"));
  expect(sources("G")).toHaveLength(12);
  expect([...parseSynonyms(Buffer.from(read("corpus/G/synonyms.yaml")), "").keys()]).toEqual(itemIds(root, "G"));
  expect(JSON.parse(read("corpus/G/generated.json"))).toMatchObject({
    registration: sha256(read("registration/record.json")),
    salt_sha256: sha256(salt),
  });
  expect(generated.stdout + generated.stderr + read("corpus/G/generated.json")).not.toContain(salt);
});

test("the salt is hidden from git and from other users", async () => {
  rmSync(join(root, ".gitignore"), { force: true });
  const { stdout } = await execa("git", ["status", "--porcelain", "--untracked-files=all"], { cwd: root });
  expect(stdout).toContain("corpus/G/generated.json");
  expect(stdout).not.toContain("salts");
  expect(statSync(join(root, ".memfloor/salts/G.json")).mode & 0o077).toBe(0);
});

test("a revealed salt proves the tier where the private one is absent", async () => {
  const { salt } = JSON.parse(read(".memfloor/salts/G.json"));
  rmSync(join(root, ".memfloor/salts/G.json"));
  expect(() => prove("G", { registrations: [sha256(read("registration/record.json"))] })).toThrow("--salt");
  expect(await generate("--tier", "G", "--salt", salt)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("All 12"),
  });
});

test("the proof fails for another salt, another registration, or a changed or removed item", () => {
  make("P");
  expect(prove("P").count).toBe(12);
  expect(() => prove("P", { salt: sha256("guess") })).toThrow("does not have the hash");
  expect(() => prove("P", { registrations: [second] })).toThrow("does not hold");
  const path = `corpus/P/${itemIds(root, "P")[3]}.c`;
  appendFileSync(join(root, path), " ");
  expect(() => prove("P")).toThrow(path);
  rmSync(join(root, path));
  expect(() => prove("P")).toThrow("holds 11 items");
});

test("a tier is never replaced, and one that was deleted comes back the same under the same registration", () => {
  make("R");
  const before = sources("R");
  expect(() => make("R", { registration: second })).toThrow("never replaced");
  expect(sources("R")).toEqual(before);
  rmSync(join(root, "corpus/R"), { recursive: true });
  make("R");
  expect(sources("R")).toEqual(before);
  rmSync(join(root, "corpus/R"), { recursive: true });
  make("R", { registration: second });
  expect(sources("R").filter((source) => before.includes(source))).toEqual([]);
});

test("items that cannot match their reference are written only when that is allowed", () => {
  mkdirSync(join(root, "corpus/Wide"));
  const source = `int f(${[..."abcdeghijklmnopqrstuvw"].map((name) => `int ${name}`)}) { return a; }\nint main(void) { return 0; }\n`;
  for (const id of "abcde") writeFileSync(join(root, `corpus/Wide/${id}.c`), source);
  expect(() => make("U", { like: "Wide" })).toThrow(/do not match Wide[\s\S]*parameters: mean/);
  expect(readdirSync(join(root, "corpus")).filter((name) => /^[U.]/.test(name))).toEqual([]);
  expect(make("U", { like: "Wide", allowUnmatched: true }).match.some(({ matched }) => !matched)).toBe(true);
});

test.each([
  [{ tier: "../out" }, "cannot name a tier"],
  [{ count: 0 }, "from 1 to"],
  [{ count: Number.NaN }, "from 1 to"],
  [{ like: "T2" }, "no folder corpus/T2"],
])("%o is bad usage", (options, message) => {
  expect(() => make("B", options)).toThrow(message);
});
