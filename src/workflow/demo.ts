import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseDocument } from "yaml";
import { writeWhole } from "../base/atomic-write.js";
import { type Progress, silent } from "../base/progress.js";
import { itemIds } from "../corpus/store/folder.js";
import { itemFiles } from "../corpus/store/tier-files.js";
import type { NumberMap } from "../numbers/entry.js";
import { assertIdentity, commitPaths } from "../registration/git.js";
import { git, NoIdentity } from "../registration/git-process.js";
import { runStudy } from "../run/run-study.js";
import { PATHS, tierPath } from "../study/paths.js";
import { initStudy } from "./init.js";
import { register } from "./register.js";
import { analyze } from "./results/analyze.js";
import { writeFigures } from "./results/figures.js";

/** Items from each tier. With fewer than six, a signed-rank test cannot reach p < 0.05. */
const ITEMS_FOR_A_MODEL = 6;

export interface DemoOptions {
  /** An open model to study beside the `memoriser` and `dataflow` controls: a GGUF file, a folder or a hub id. */
  model?: string;
  progress?: Progress;
  signal?: AbortSignal;
}

/** A whole study in a new folder, from registration to report. */
export async function demo(
  folder: string,
  { model, progress = silent, signal }: DemoOptions = {},
): Promise<{ root: string; map: NumberMap; report: string }> {
  const root = await initStudy(folder);
  await ensureGitIdentity(root);
  if (model === undefined) {
    progress.notice("The refiners of this demo are rule-based controls, not language models.");
  } else {
    planOpenModel(root, existsSync(model) ? resolve(model) : model);
  }
  progress.notice(`Checking the instruments, and registering the plan in ${root}`);
  await register(root, progress);
  await runStudy(root, { progress, signal, keepGoing: true });
  const map = await analyze(root, { progress });
  const { report } = await writeFigures(root);
  await commitPaths(
    root,
    [".gitignore", PATHS.prompts, PATHS.numbers, PATHS.analysis, PATHS.log],
    "Analyse the runs\n",
  );
  return { root, map, report };
}

/** The demo should work before git is set up, so it sets a name if there is none, in the demo's repository only. */
async function ensureGitIdentity(root: string): Promise<void> {
  try {
    await assertIdentity(root);
  } catch (error) {
    if (!(error instanceof NoIdentity)) throw error;
    await git(root, "config", "user.name", "memfloor demo");
    await git(root, "config", "user.email", "demo@memfloor.invalid");
  }
}

/** Puts the model into the plan, with few items, one level and one draw, so that a laptop finishes in minutes. */
function planOpenModel(root: string, model: string): void {
  for (const tier of ["T1", "T3"]) {
    const surplus = itemIds(root, tier).slice(ITEMS_FOR_A_MODEL);
    const files = itemFiles(root, tier).flatMap(({ id, file }) => (surplus.includes(id) ? file : []));
    for (const file of files) rmSync(join(root, tierPath(tier), file));
  }
  const path = join(root, PATHS.plan);
  const plan = parseDocument(readFileSync(path, "utf8"));
  plan.commentBefore = null;
  plan.set(
    "title",
    `A trial of the memorization floor: ${basename(model)} on twelve items, beside rule-based controls`,
  );
  plan.setIn(["refiners", "model"], { provider: "local", model, max_tokens: 512, context: 2048 });
  plan.deleteIn(["refiners", "prior"]);
  plan.delete("hypotheses");
  plan.setIn(["tiers", "T1", "levels"], ["O0"]);
  plan.setIn(["runs", "floor"], {
    refiners: ["model", "memoriser", "dataflow"],
    tiers: ["T1", "T3"],
    levels: ["O0"],
    conditions: ["intact", "alpha", "scrambled", "twin"],
  });
  writeWhole(path, plan.toString());
}
