import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { present } from "../base/collections.js";
import { sha256 } from "../base/digest.js";
import { InputError } from "../base/errors.js";
import { decodeText, MEBIBYTE, readText } from "../base/text.js";
import type { Item } from "../corpus/item.js";
import { itemIds } from "../corpus/store/folder.js";
import { parseTier } from "../corpus/store/tier.js";
import { readTierFiles } from "../corpus/store/tier-files.js";
import { assertPlaceholders, assertPrompt } from "../plan/prompt.js";
import { readPlan } from "../plan/read.js";
import type { Plan } from "../plan/schema.js";
import { manifestPath, PATHS, promptPath, tierPath } from "../study/paths.js";
import { readHistory } from "./history.js";
import { type Digests, digestsOf, formatManifest } from "./manifest.js";
import type { RegistrationRecord } from "./record.js";
import { commandsOf, isCommittedScript, readScripts } from "./scripts.js";

/** What a new record would cover, as it now stands on disk. */
export interface WorkingCopy extends Pick<RegistrationRecord, "pilots" | "leftOut"> {
  plan: Plan;
  /** The plan, the prompts and scripts that it uses, and a manifest for each complete tier, by path. */
  files: Map<string, Buffer>;
  /** The digests of `files`. */
  digests: Digests;
  /** The digests of the scripts of each command. Those that are committed are also in `files`. */
  scripts: Record<string, Digests>;
  /** The items of each complete tier. A tier with fewer items than the plan says is left out until `corpus seal`. */
  tiers: Map<string, Item[]>;
}

export function promptIn({ files }: Pick<WorkingCopy, "files">, name: string): string {
  return decodeText(present(files.get(promptPath(name))), promptPath(name));
}

export function readWorkingCopy(root: string): WorkingCopy {
  const plan = readPlan(root);
  const files = new Map<string, Buffer>([[PATHS.plan, readFileSync(join(root, PATHS.plan))]]);
  for (const { prompt: name, kind } of Object.values(plan.runs).filter((run) => run.kind !== "execute")) {
    const path = join(root, promptPath(name));
    if (!existsSync(path)) throw new InputError(`${promptPath(name)} does not exist, and a run of the plan uses it.`);
    const [bytes, template] = [readFileSync(path), readText(path, MEBIBYTE)];
    assertPrompt(name, template);
    // A prompt that is registered may have been run, and then cannot be changed.
    if (readHistory(root).at(-1)?.files[promptPath(name)] !== sha256(bytes)) assertPlaceholders(name, template, kind);
    files.set(promptPath(name), bytes);
  }
  const scripts: WorkingCopy["scripts"] = {};
  for (const [owner, command] of Object.values(plan.runs).flatMap((run) => [...commandsOf(plan, run)])) {
    const found = readScripts(root, command);
    scripts[owner] = digestsOf(found);
    for (const [path, content] of found) if (isCommittedScript(path, content)) files.set(path, content);
  }
  const tiers = new Map<string, Item[]>();
  for (const [tier, { levels, items: planned, novel }] of Object.entries(plan.tiers)) {
    const count = itemIds(root, tier).length;
    if (count < (planned ?? (novel ? 1 : 0))) continue;
    if (count === 0) {
      throw new InputError(
        `${tierPath(tier)} has no items. Add some with "memfloor corpus add", or give the tier its planned size ` +
          `("items: 20") in ${PATHS.plan} and seal it later.`,
      );
    }
    if (count > (planned ?? count)) {
      throw new InputError(`${tierPath(tier)} has ${count} items, but ${PATHS.plan} says "items: ${planned}".`);
    }
    const tierFiles = readTierFiles(root, tier);
    tiers.set(tier, parseTier(tier, tierFiles, levels));
    files.set(manifestPath(tier), Buffer.from(formatManifest(tier, tierFiles)));
  }
  return { plan, files, digests: digestsOf(files), scripts, tiers };
}
