import { mean } from "simple-statistics";
import { CONTRASTS, type Condition, type Contrast } from "../../ablation/catalog.js";
import { present } from "../../base/collections.js";
import type { Plan } from "../../plan/schema.js";
import { percentileInterval } from "../../stats/bootstrap.js";
import type { Interval } from "../../stats/interval.js";
import { withoutNoise } from "../../stats/ranks.js";
import { resampled } from "../estimates.js";
import { type Grid, itemMeans, minus } from "../scores/grid.js";
import type { Reading, ScoredTier } from "../scores/scored-tier.js";

/** One refiner's two conditions, read through one pairing and one metric. */
export interface ContrastReading extends Omit<Reading, "condition"> {
  contrast: Contrast;
}

/** The contrasts whose two conditions are both among these. */
export function contrastsOf(conditions: readonly Condition[]): Contrast[] {
  const contrasts = Object.keys(CONTRASTS) as Contrast[];
  return contrasts.filter((contrast) => CONTRASTS[contrast].every((condition) => conditions.includes(condition)));
}

/** The contrast that shows a drop under scrambling: with the prefixes held fixed, where the conditions allow. */
export function scramblingContrast(conditions: readonly Condition[]): Contrast | undefined {
  return (["dataflow", "both"] as const).find((contrast) => contrastsOf(conditions).includes(contrast));
}

export function sidesOf({ contrast, ...rest }: ContrastReading): [Reading, Reading] {
  const [first, second] = CONTRASTS[contrast];
  return [
    { ...rest, condition: first },
    { ...rest, condition: second },
  ];
}

/** Both gains are over the same intact Ghidra output, so their difference is that of the scores. */
export function contrastGrid(tier: ScoredTier, reading: ContrastReading, completeCase?: boolean): Grid {
  const [first, second] = sidesOf(reading);
  return minus(tier.scores(first, completeCase), tier.scores(second, completeCase));
}

/** Calls that gave no name to score, of those that could have. */
export interface Blanks {
  blank: number;
  calls: number;
}

export function blanksOf(tier: ScoredTier, { arm, condition, pairing }: Reading): Blanks {
  const scorable = tier.answers(arm, condition).filter(({ pairings }) => pairings[pairing].pairs.length > 0);
  return { blank: scorable.filter(({ pairings }) => !pairings[pairing].answered).length, calls: scorable.length };
}

export const mostlyBlank = ({ blank, calls }: Blanks): boolean => blank > calls / 2;

/** The one-sided permutation p of an arm's score. Null when there is no score or no other item. */
export function chanceP(tier: ScoredTier, reading: Reading): number | null {
  const scores = itemMeans(tier.scores(reading));
  const { means } = tier.chance(reading);
  if (scores.length === 0 || means.length === 0) return null;
  const observed = mean(scores);
  return (1 + means.filter((chance) => withoutNoise(chance - observed) >= 0).length) / (1 + means.length);
}

/** Each item's score minus its own mean under the null. */
function marginsOf(tier: ScoredTier, reading: Reading): Map<string, number> {
  const scores = tier.scores(reading);
  const { items } = tier.chance(reading);
  const margins = new Map<string, number>();
  for (const [index, { id }] of tier.items.entries()) {
    const row = scores.get(id);
    const chance = items[index] ?? Number.NaN;
    if (row && !Number.isNaN(chance)) margins.set(id, mean([...row.values()]) - chance);
  }
  return margins;
}

/**
 * The second condition's margin over its own chance line, as a share of the first's. There is none unless the first's
 * margin is clear of zero, by the permutation test and by its interval: a share of nothing has no bounds.
 */
export function survivingShare(
  plan: Plan,
  tier: ScoredTier,
  reading: ContrastReading,
): { share: number; interval: Interval } | undefined {
  const [first, second] = sidesOf(reading);
  if ((chanceP(tier, first) ?? 1) >= plan.analysis.alpha) return undefined;
  const left = marginsOf(tier, second);
  const both = [...marginsOf(tier, first)].filter(([id]) => left.has(id));
  if (both.length < 2) return undefined;
  const before = both.map(([, margin]) => margin);
  const after = both.map(([id]) => present(left.get(id)));
  const wholes = resampled(plan, before);
  if (withoutNoise(percentileInterval(wholes).low) <= 0) return undefined;
  const shares = resampled(plan, after).map((part, index) => part / (wholes[index] ?? Number.NaN));
  return { share: mean(after) / mean(before), interval: percentileInterval(shares.filter(Number.isFinite)) };
}

/** A warning for scores that hold copied names, as only `unnamed: as-written` lets them. */
export function copyingNote(readings: readonly (readonly [ScoredTier, Reading])[]): string | false {
  const calls = readings.flatMap(([tier, { arm, condition, pairing }]) =>
    tier.answers(arm, condition).map(({ pairings }) => pairings[pairing]),
  );
  const copying = calls.filter((call) => call.copying).length;
  return (
    copying > 0 &&
    `${copying} of ${calls.length} replies mostly kept the input's made-up names, which this plan scores as written.`
  );
}
