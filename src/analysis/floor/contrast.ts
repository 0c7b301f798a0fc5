import { mean } from "simple-statistics";
import { CONTRASTS, type Condition, type Contrast } from "../../ablation/catalog.js";
import { present } from "../../base/collections.js";
import type { Plan } from "../../plan/schema.js";
import type { PairedNames } from "../../scoring/pairing/paired-names.js";
import { percentileInterval } from "../../stats/bootstrap.js";
import type { Interval } from "../../stats/interval.js";
import { withoutNoise } from "../../stats/ranks.js";
import { chanceP, marginsOverChance, type TierWithChance } from "../chance/chance-lines.js";
import { resampled } from "../estimates.js";
import { type Grid, minus } from "../scores/grid.js";
import { type Cases, type NamingMethod, type NamingQuery, type ScoredTier, scoresOf } from "../scores/scored-tier.js";

/** One refiner's naming scores under the two conditions of a contrast. */
export interface ContrastQuery extends NamingMethod {
  arm: string;
  contrast: Contrast;
}

/** The contrasts whose two conditions are both among these. */
export function contrastsOf(conditions: readonly Condition[]): Contrast[] {
  const contrasts = Object.keys(CONTRASTS) as Contrast[];
  return contrasts.filter((contrast) => CONTRASTS[contrast].every((condition) => conditions.includes(condition)));
}

/** The contrast that shows what scrambling costs: against `alpha` if it was run, and otherwise against `intact`. */
export function scramblingContrast(conditions: readonly Condition[]): Contrast | undefined {
  return (["dataflow", "both"] as const).find((contrast) => contrastsOf(conditions).includes(contrast));
}

export function sidesOf({ contrast, ...rest }: ContrastQuery): [NamingQuery, NamingQuery] {
  const [first, second] = CONTRASTS[contrast];
  return [
    { ...rest, condition: first },
    { ...rest, condition: second },
  ];
}

/** The gain under the first condition minus that under the second. The raw arm's score cancels out. */
export function contrastGrid(tier: ScoredTier, query: ContrastQuery, cases: Cases = "counted"): Grid {
  const [first, second] = sidesOf(query);
  return minus(scoresOf(tier, first)[cases], scoresOf(tier, second)[cases]);
}

/**
 * The second condition's margin over its own chance line, as a share of the first's. Undefined unless both the
 * permutation test and the interval put the first's margin above zero, since a share of zero could be any number.
 */
export function survivingShare(
  plan: Plan,
  tier: TierWithChance,
  query: ContrastQuery,
): { share: number; interval: Interval } | undefined {
  const [first, second] = sidesOf(query);
  if ((chanceP(tier, first) ?? 1) >= plan.analysis.alpha) return undefined;
  const left = marginsOverChance(tier, second);
  const both = [...marginsOverChance(tier, first)].filter(([id]) => left.has(id));
  if (both.length < 2) return undefined;
  const before = both.map(([, margin]) => margin);
  const after = both.map(([id]) => present(left.get(id)));
  const wholes = resampled(plan, before);
  if (withoutNoise(percentileInterval(wholes).low) <= 0) return undefined;
  const shares = resampled(plan, after).map((part, index) => part / (wholes[index] ?? Number.NaN));
  return { share: mean(after) / mean(before), interval: percentileInterval(shares.filter(Number.isFinite)) };
}

/** A warning that copied names were scored, which happens only under `unnamed: as-written`. */
export function copyingNote(calls: readonly PairedNames[]): string | false {
  const copying = calls.filter((call) => call.copying).length;
  return (
    copying > 0 &&
    `${copying} of ${calls.length} replies mostly kept the input's made-up names, which this plan scores as written.`
  );
}
