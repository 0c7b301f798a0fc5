import { mean } from "simple-statistics";
import { percentileInterval } from "../stats/bootstrap.js";
import type { Interval } from "../stats/interval.js";
import { withoutNoise } from "../stats/ranks.js";
import type { Plan } from "../study/plan-schema.js";
import { CONTRASTS, type Condition, type Contrast } from "../study/vocabulary.js";
import { type Grid, itemMeans, minus } from "./grid.js";
import type { Reading, ScoredTier } from "./scoring.js";
import { resampled } from "./summary.js";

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

/**
 * The second condition's margin over its own chance line, as a share of the first's. There is no share when the first
 * is not above chance, and no interval when its margin could be zero.
 */
export function survivingShare(
  plan: Plan,
  tier: ScoredTier,
  reading: ContrastReading,
): { share: number | null; interval: Interval | null } {
  const sides = sidesOf(reading);
  const [first, second] = sides.map((side) => {
    const scores = tier.scores(side);
    const { items } = tier.chance(side);
    return tier.items.map(({ id }, index) => {
      const row = scores.get(id);
      return row ? mean([...row.values()]) - (items[index] ?? Number.NaN) : Number.NaN;
    });
  });
  const known = (_: number, index: number): boolean => Number.isFinite((first?.[index] ?? 0) + (second?.[index] ?? 0));
  const before = first?.filter(known) ?? [];
  const after = second?.filter(known) ?? [];
  if (before.length < 2 || (chanceP(tier, sides[0]) ?? 1) >= plan.analysis.alpha || mean(before) <= 0) {
    return { share: null, interval: null };
  }
  const wholes = resampled(plan, before);
  const shares = resampled(plan, after).map((part, index) => part / (wholes[index] ?? Number.NaN));
  const bounded = percentileInterval(wholes).low > 0;
  return {
    share: mean(after) / mean(before),
    interval: bounded ? percentileInterval(shares.filter(Number.isFinite)) : null,
  };
}
