import { rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, unlessBadInput } from "../../base/errors.js";
import {
  assemblyLevel,
  BUILT_LEVELS,
  GCC_LEVELS,
  type GccLevel,
  isGccLevel,
  type Level,
} from "../../base/vocabulary.js";
import { tierPath } from "../../study/paths.js";
import { readSource, workingCopyOf } from "../store/folder.js";
import { itemPath } from "../store/layout.js";
import { readStoredItem, type StoredView, type Toolchain } from "../store/record.js";
import { missingView } from "../store/tier.js";
import { itemFiles } from "../store/tier-files.js";

export interface TierToBuild {
  name: string;
  /** The levels that the plan gives it. Undefined for a tier that the plan does not name. */
  levels: readonly Level[] | undefined;
}

export type BuildState =
  | { kind: "up-to-date"; toolchain: Toolchain | null }
  /** `levels` are decompiled and `assembly` disassembled. `kept` holds the item's other views, and `toolchain` made those. */
  | {
      kind: "to-build";
      source: string;
      levels: GccLevel[];
      assembly: GccLevel[];
      kept: [Level, StoredView][];
      toolchain?: Toolchain;
    };

/** What an item needs. If it lacks one level, the others are built again too, so that one toolchain makes them all. */
export function buildStateOf(root: string, tier: TierToBuild, id: string, force: boolean): BuildState {
  const source = readSource(root, tier.name, id);
  const read = (): ReturnType<typeof readStoredItem> =>
    readStoredItem(workingCopyOf(root, tier.name), tier.name, id, source);
  // `--force` is the way to replace a damaged record, so it must not fail on one.
  const stored = force ? unlessBadInput(read) : read();
  const had = stored && !force ? [...stored.views.keys(), ...stored.damaged] : [];
  const isImported = stored?.toolchain === null && !force;
  const wanted = tier.levels ?? (isImported ? had : GCC_LEVELS);
  const missing = wanted.filter((level) => !stored?.views.has(level));
  const unbuildable = missing.find((level) => !BUILT_LEVELS.includes(level));
  if (unbuildable) throw missingView(tier.name, id, unbuildable, stored);
  if (isImported && missing.length > 0) {
    throw new InputError(
      `${itemPath(tier.name, id)} has imported text, but none at ${missing.join(", ")}. Take that level out of the ` +
        `plan, or replace the imported text with: memfloor corpus build --force ${tier.name}`,
    );
  }
  const needed = BUILT_LEVELS.filter((level) => wanted.includes(level) || had.includes(level));
  if (stored && (force ? needed : missing).length === 0) return { kind: "up-to-date", toolchain: stored.toolchain };
  // Adding assembly alone changes no decompiled text, so that a sealed tier's results stand, and it needs no Ghidra.
  const toolchain = !force && !missing.some(isGccLevel) ? (stored?.toolchain ?? undefined) : undefined;
  const made = toolchain ? missing : needed;
  return {
    kind: "to-build",
    source,
    levels: GCC_LEVELS.filter((level) => made.includes(level)),
    assembly: GCC_LEVELS.filter((level) => made.includes(assemblyLevel(level))),
    kept: [...(stored?.views ?? [])].filter(([level]) => toolchain || !BUILT_LEVELS.includes(level)),
    toolchain,
  };
}

/** Deletes the records and texts of items whose source is gone. */
export function removeOrphans(root: string, tier: string, ids: readonly string[]): void {
  const kept = new Set(ids);
  for (const { id, file } of itemFiles(root, tier)) if (!kept.has(id)) rmSync(join(root, tierPath(tier), file));
}
