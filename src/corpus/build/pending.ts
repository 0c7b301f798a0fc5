import { rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { readIfPresent } from "../../base/folder.js";
import { GCC_LEVELS, type Level } from "../../base/vocabulary.js";
import { tierPath } from "../../study/paths.js";
import { DECOMPILED, type Toolchain } from "../store/layout.js";
import { type Built, builtOf, decompiledFiles, filesOf } from "../store/tier.js";
import { itemPath, readSource, type Tier } from "../tiers.js";

export function readBuilt(root: string, tier: string, id: string, source: string): Built | undefined {
  return builtOf(tier, id, source, (file) => readIfPresent(join(root, tierPath(tier), file)));
}

/** An item is up to date, and was made by `toolchain`; or it is to be built at `levels`. */
export type State = { toolchain: Toolchain | null } | { levels: Level[] };

/** An item is built whole, so that all its levels come from one toolchain. It loses no level that it had. */
export function stateOf(root: string, tier: Tier, id: string, force: boolean): State {
  const source = readSource(root, tier.name, id);
  const built = force ? undefined : readBuilt(root, tier.name, id, source);
  const had = GCC_LEVELS.filter((level) => built?.record.levels[level]);
  const imported = built?.record.toolchain === null;
  const wanted = tier.levels ?? (imported ? had : GCC_LEVELS);
  const missing = wanted.filter((level) => !built?.texts.has(level));
  if (built && missing.length === 0) return { toolchain: built.record.toolchain };
  if (imported) {
    throw new InputError(
      `${itemPath(tier.name, id)} has imported text, but none at ${missing.join(", ")}. Take that level out of the ` +
        `plan, or replace the imported text with: memfloor corpus build --force ${tier.name}`,
    );
  }
  return { levels: GCC_LEVELS.filter((level) => wanted.includes(level) || had.includes(level)) };
}

/** Deletes the decompilations of items that are gone, and no file of any other name. */
export function removeOrphans(root: string, tier: string, ids: readonly string[]): void {
  const kept = new Set(ids);
  for (const file of decompiledFiles(root, tier)) {
    const id = file.slice(DECOMPILED.length + 1, file.indexOf("."));
    if (!kept.has(id) && filesOf(id).includes(file)) rmSync(join(root, tierPath(tier), file));
  }
}
