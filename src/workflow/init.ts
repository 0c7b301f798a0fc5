import { appendFileSync, cpSync, existsSync, mkdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../base/errors.js";
import { packagePath } from "../base/locations.js";
import { pinLineEnds } from "../registration/commit-record.js";
import { git } from "../registration/git-process.js";
import { PATHS, tierPath } from "../study/paths.js";

export type Template = "default" | "paper";

const BUILT_TIERS = ["T1", "T3"];

/** Makes a study in `folder`, which may exist but must hold no part of another. Returns its absolute path. */
export async function initStudy(folder: string, template: Template = "default"): Promise<string> {
  const root = resolve(folder);
  if (statSync(root, { throwIfNoEntry: false })?.isFile()) throw new InputError(`${root} is a file. Name a folder.`);
  const taken = Object.values(PATHS).find((path) => existsSync(join(root, path)));
  if (taken) throw new InputError(`${join(root, taken)} already exists. Name a folder that holds no study.`);
  mkdirSync(root, { recursive: true });
  await git(root, "init");
  cpSync(packagePath("assets/prompts"), join(root, PATHS.prompts), { recursive: true });
  cpSync(packagePath("assets/templates", `${template}.yaml`), join(root, PATHS.plan));
  for (const tier of BUILT_TIERS) cpSync(packagePath(tierPath(tier)), join(root, tierPath(tier)), { recursive: true });
  pinLineEnds(root);
  const ignore = join(root, ".gitignore");
  appendFileSync(ignore, `${existsSync(ignore) ? "\n" : ""}/${PATHS.private}/\n/${PATHS.pairs}\n`);
  return root;
}
