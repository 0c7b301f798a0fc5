import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { parse, stringify } from "yaml";
import { commitRecord } from "../src/registration/commit-record.js";
import { readWorkingCopy } from "../src/registration/working-copy.js";
import { GIT_IDENTITY, scratch } from "./memfloor.js";

Object.assign(process.env, GIT_IDENTITY);

export const git = (root, ...args) => execaSync("git", args, { cwd: root }).stdout;

export const itemsOf = (tier) =>
  readdirSync(`corpus/${tier}`).flatMap((name) => (name.endsWith(".c") ? [name.slice(0, -2)] : []));

export function copyTier(root, tier, count) {
  const ids = itemsOf(tier).slice(0, count);
  const wanted = (path) => !/\.(c|json)$/.test(path) || ids.some((id) => path.split("/").at(-1).startsWith(`${id}.`));
  cpSync(`corpus/${tier}`, join(root, "corpus", tier), { recursive: true, filter: wanted });
}

/** One refiner over six items at one level: 18 calls. */
export const SMALL_PLAN = {
  title: "A small study",
  tiers: { T1: { levels: ["O0"] } },
  refiners: { a: { provider: "control", model: "dataflow" } },
  runs: { floor: { refiners: ["a"], tiers: ["T1"] } },
};

/** An unregistered study on the first items of the built tiers. `plan` replaces whole keys of SMALL_PLAN. */
export function smallStudy(plan = {}, sizes = { T1: 6 }) {
  const root = scratch();
  git(root, "init", "--quiet");
  mkdirSync(join(root, "registration"));
  cpSync("assets/prompts", join(root, "registration/prompts"), { recursive: true });
  writeFileSync(join(root, "registration/plan.yaml"), stringify({ ...SMALL_PLAN, ...plan }));
  for (const [tier, count] of Object.entries(sizes)) copyTier(root, tier, count);
  return root;
}

/** The same, registered without the seconds that preflight takes. */
export async function registeredStudy(plan, sizes) {
  const root = smallStudy(plan, sizes);
  await commitRecord(root, [], readWorkingCopy(root), {
    kind: "registration",
    reason: "test",
    runs: [],
    preflight: [],
  });
  return root;
}

export function edit(root, path, change) {
  writeFileSync(join(root, path), change(readFileSync(join(root, path), "utf8")));
}

export function editPlan(root, change) {
  edit(root, "registration/plan.yaml", (text) => {
    const plan = parse(text);
    change(plan);
    return stringify(plan);
  });
}

export const served = (server, more = {}) => ({ provider: "openai", model: "m", base_url: server.url, ...more });

export const codeIn = (prompt) => /```c\n([\s\S]*)\n```/.exec(prompt)[1];

export function ledgerOf(folder) {
  return readdirSync(folder)
    .filter((name) => name.startsWith("ledger-"))
    .flatMap((name) => readFileSync(join(folder, name), "utf8").split("\n").slice(0, -1))
    .map((line) => JSON.parse(line));
}
