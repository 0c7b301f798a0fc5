import { mean } from "simple-statistics";
import type { Control } from "../../base/vocabulary.js";
import type { Plan } from "../../plan/schema.js";
import type { PreflightCheck, Registration } from "../../registration/record.js";
import { signedRankDirection, wilcoxonSignedRank } from "../../stats/signed-rank.js";
import { fromRuns, type NumberSource } from "../number-source.js";
import { atLevels, itemMeans } from "../scores/grid.js";
import { type NamingMethod, pairingFor, type ScoredTier } from "../scores/scored-tier.js";
import type { Study } from "../study.js";
import { contrastGrid, scramblingContrast } from "./contrast.js";

/** Whether a control's score falls under scrambling, by the signed-rank test. */
export function drops(differences: readonly number[], alpha: number): boolean {
  return (
    wilcoxonSignedRank(differences).p < alpha && signedRankDirection(differences) > 0 && mean([...differences]) > 0
  );
}

function isControl(plan: Plan, refiner: string, control: Control): boolean {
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

interface Sensitivity {
  /** Whether the `dataflow` control drops on these items. Undefined when nothing has measured it. */
  sensitive: boolean | undefined;
  source: NumberSource;
}

/**
 * Whether this pairing and metric could have seen a dependence on this tier. A stored preflight that passed with the
 * calibration suite says so, for the pairing and metric that it used. Otherwise a run of the `dataflow` control on the
 * same items and levels decides, and without one the stored preflight.
 */
export function sensitivityOf(study: Study, tier: ScoredTier, method: NamingMethod): Sensitivity {
  const sameItems = ({ items }: ScoredTier): boolean =>
    items.length === tier.items.length &&
    items.every(({ id, source }, index) => id === tier.items[index]?.id && source === tier.items[index]?.source);
  const stored = storedChecks(study, tier.name).find(({ name }) => name === "positive-control");
  const settings = stored?.record.plan.analysis;
  const measured =
    settings && pairingFor(settings.pairings, [tier]) === method.pairing && settings.metrics[0] === method.metric;
  const calibrated = stored?.record.preflight.some(({ name }) => name === "calibration");
  if (stored?.status === "pass" && measured && calibrated) return { sensitive: true, source: fromRuns() };
  for (const run of study.refineRuns) {
    const arm = run.spec.refiners.find((refiner) => isControl(run.registration.plan, refiner, "dataflow"));
    const contrast = scramblingContrast(run.spec.conditions);
    const controlled = run.tiers.find(({ name }) => name === tier.name);
    if (!arm || !contrast || !controlled || !sameItems(controlled)) continue;
    if (!tier.levels.every((level) => controlled.levels.includes(level))) continue;
    const differences = itemMeans(atLevels(contrastGrid(controlled, { ...method, arm, contrast }), tier.levels));
    return { sensitive: drops(differences, study.plan.analysis.alpha), source: fromRuns(run) };
  }
  if (stored?.status === "fail") return { sensitive: false, source: fromRuns() };
  return { sensitive: stored?.status === "pass" && measured ? true : undefined, source: fromRuns() };
}
