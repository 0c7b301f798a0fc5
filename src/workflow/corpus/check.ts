import { type Progress, silent } from "../../base/progress.js";
import { GCC_LEVELS, isGccLevel, type Level } from "../../base/vocabulary.js";
import type { Difficulty, TestedItem } from "../../corpus/item.js";
import { type MeasureMatch, matchDifficulty } from "../../corpus/source/match.js";
import { findTiers, isUntestedTier } from "../../corpus/store/folder.js";
import { itemPath } from "../../corpus/store/layout.js";
import { parseTier } from "../../corpus/store/tier.js";
import { readTierFiles } from "../../corpus/store/tier-files.js";
import { readUnbuilt } from "../../corpus/unbuilt.js";
import { checkHarness } from "../../execution/study/check-harness.js";
import { plannedTiers } from "./build.js";

export interface CheckOptions {
  /** Default: all. */
  tiers?: readonly string[];
  sandbox?: boolean;
  progress?: Progress;
}

export interface CheckedTier {
  tier: string;
  items: number;
  levels: readonly Level[];
  /** The items have no self-tests, so only their stored texts were checked. */
  untested?: true;
  /** Each begins with the item's path. */
  problems: string[];
  /** A novel tier's difficulty beside that of the first planned tier which is not novel. */
  match: { reference: string; measures: MeasureMatch[] } | null;
}

const difficulties = (items: TestedItem[]): Difficulty[] => items.map(({ difficulty }) => difficulty);

function matchWith(root: string, reference: string, items: TestedItem[]): CheckedTier["match"] {
  const theirs = items.length > 0 ? readUnbuilt(root, reference).items : [];
  return theirs.length > 0 ? { reference, measures: matchDifficulty(difficulties(theirs), difficulties(items)) } : null;
}

/** Tests that each item passes its self-test at each level, and that wrong functions fail it. */
export async function checkCorpus(root: string, options: CheckOptions = {}): Promise<CheckedTier[]> {
  const { sandbox = true, progress = silent } = options;
  const planned = plannedTiers(root);
  const reference = findTiers(root).find((tier) => planned[tier]?.novel === false && !isUntestedTier(root, tier));
  const checks: CheckedTier[] = [];
  for (const tier of findTiers(root, options.tiers)) {
    const { levels = GCC_LEVELS, novel = false } = planned[tier] ?? {};
    if (isUntestedTier(root, tier)) {
      const stored = planned[tier]?.levels ?? [];
      const items = parseTier(tier, readTierFiles(root, tier), stored);
      checks.push({ tier, items: items.length, levels: stored, untested: true, problems: [], match: null });
      continue;
    }
    const { items, faults } = readUnbuilt(root, tier);
    const found = await checkHarness(items, levels, { sandbox, cwd: root, progress });
    const problems = [
      ...faults,
      ...found.map(
        ({ item, level, problem }) =>
          `${itemPath(tier, item.id)}${level ? ` at ${isGccLevel(level) ? "-" : ""}${level}` : ""}: ${problem}`,
      ),
    ];
    const match = novel && reference ? matchWith(root, reference, items) : null;
    checks.push({ tier, items: items.length, levels, problems, match });
  }
  return checks;
}
