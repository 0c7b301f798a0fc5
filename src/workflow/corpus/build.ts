import { existsSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, buildTiers, type TierBuild } from "../../corpus/build/build.js";
import { findTiers } from "../../corpus/store/folder.js";
import { readPlan } from "../../plan/read.js";
import type { Plan } from "../../plan/schema.js";
import { PATHS } from "../../study/paths.js";

export interface BuildCorpusOptions extends BuildOptions {
  /** Default: every tier. */
  tiers?: readonly string[];
}

/** What the plan says of each tier. A corpus can be built and checked before there is a plan. */
export const plannedTiers = (root: string): Plan["tiers"] =>
  existsSync(join(root, PATHS.plan)) ? readPlan(root).tiers : {};

/** Builds each tier at the levels that the plan gives it. */
export function buildCorpus(root: string, options: BuildCorpusOptions = {}): Promise<TierBuild[]> {
  const names = findTiers(root, options.tiers);
  const planned = plannedTiers(root);
  return buildTiers(
    root,
    names.map((name) => ({ name, levels: planned[name]?.levels })),
    options,
  );
}
