import { mean } from "simple-statistics";
import type { Control, Metric, Pairing } from "../../base/vocabulary.js";
import type { Plan } from "../../plan/schema.js";
import type { PreflightCheck, Registration } from "../../registration/record.js";
import { signedRankDirection, wilcoxonSignedRank } from "../../stats/signed-rank.js";
import { atLevels, itemMeans } from "../scores/grid.js";
import { pairingFor, type ScoredTier } from "../scores/scored-tier.js";
import { fromRuns, type Source, type Study } from "../study.js";
import { contrastGrid, scramblingContrast } from "./contrast.js";

/** Whether a control's score falls under scrambling, by the signed-rank test. */
export function drops(differences: readonly number[], alpha: number): boolean {
  return (
    wilcoxonSignedRank(differences).p < alpha && signedRankDirection(differences) > 0 && mean([...differences]) > 0
  );
}

export function isControl(plan: Plan, refiner: string, control: Control): boolean {
  const spec = plan.refiners[refiner];
  return spec?.provider === "control" && spec.model === control;
}

/** The latest stored result of each preflight check, for one tier or for the whole study. */
export function storedChecks({ history }: Study, tier?: string): (PreflightCheck & { record: Registration })[] {
  const latest = new Map<string, PreflightCheck & { record: Registration }>();
  for (const record of history) {
    for (const check of record.preflight) {
      const status = tier !== undefined && check.tiers ? check.tiers[tier] : check.status;
      if (status) latest.set(check.name, { ...check, status, record });
    }
  }
  return [...latest.values()];
}

export interface Sensitivity {
  /** Whether the `dataflow` control drops on these items. Undefined when nothing has measured it. */
  sensitive: boolean | undefined;
  source: Source;
}

/**
 * Could this pairing and metric have seen a dependence on this tier? A run of the `dataflow` control on the same items
 * and levels answers. Failing that the stored preflight does, though its pass holds only for what it measured.
 */
export function sensitivityOf(study: Study, tier: ScoredTier, pairing: Pairing, metric: Metric): Sensitivity {
  const sameItems = ({ items }: ScoredTier): boolean =>
    items.length === tier.items.length && items.every(({ source }, index) => source === tier.items[index]?.source);
  for (const run of study.refineRuns) {
    const arm = run.spec.refiners.find((refiner) => isControl(run.registration.plan, refiner, "dataflow"));
    const contrast = scramblingContrast(run.spec.conditions);
    const twin = run.tiers.find(({ name }) => name === tier.name);
    if (!arm || !contrast || !twin || !sameItems(twin)) continue;
    if (!tier.levels.every((level) => twin.levels.includes(level))) continue;
    const differences = itemMeans(atLevels(contrastGrid(twin, { arm, contrast, pairing, metric }), tier.levels));
    return { sensitive: drops(differences, study.plan.analysis.alpha), source: fromRuns(run) };
  }
  const stored = storedChecks(study, tier.name).find(({ name }) => name === "positive-control");
  const settings = stored?.record.plan.analysis;
  const measured = settings && pairingFor(settings.pairings, [tier]) === pairing && settings.metrics[0] === metric;
  const sensitive = stored?.status === "fail" ? false : (stored?.status === "pass" && measured) || undefined;
  return { sensitive, source: fromRuns() };
}
