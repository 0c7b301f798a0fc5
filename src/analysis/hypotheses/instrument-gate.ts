import { present } from "../../base/collections.js";
import type { Level } from "../../base/vocabulary.js";
import type { Plan } from "../../plan/schema.js";
import type { CallToScore } from "../../scoring/measure.js";
import { withoutNoise } from "../../stats/ranks.js";
import { fromChoice, fromRuns, type NumberSource, together } from "../number-source.js";
import { type ArmCondition, callsOf, RAW_INTACT, type ScoredTier } from "../scores/scored-tier.js";
import type { MeasuredRun, Study } from "../study.js";

interface ExecutedPair extends Record<"raw" | "refined", NonNullable<CallToScore["execution"]>> {
  level: Level;
}

/** For each item and level of an execute run: the result of the raw arm, and that of a refiner's first reply. */
export function executedPairs(tier: ScoredTier, arm: ArmCondition): ExecutedPair[] {
  const raws = new Map(
    callsOf(tier, RAW_INTACT).map(({ cell, execution }) => [`${cell.item}/${cell.level}`, execution]),
  );
  return callsOf(tier, arm)
    .filter(({ cell }) => cell.draw === 0 && cell.repeat === 0)
    .map(({ cell: { item, level }, execution }) => ({
      level,
      raw: present(raws.get(`${item}/${level}`), "a raw execution"),
      refined: present(execution),
    }));
}

/** The shares are defined in docs/method.md, and are null where there is nothing to take a share of. */
export interface InstrumentGate extends Record<"applicability" | "informative" | "ceiling", number | null> {
  spec: Plan["instruments"][string];
  pairs: number;
  /** The pairs in which the instrument graded both sides. */
  scorable: number;
  /** Each way in which the instrument fails its gate. */
  faults: string[];
  source: NumberSource;
}

/** The paper's Table 13: can an instrument grade a refiner and the raw arm, and does it tell them apart? */
export function instrumentGate(
  study: Study,
  { run, tiers }: MeasuredRun<"execute">,
  refiner: string,
  tier: string,
  instrument: string,
): InstrumentGate {
  const spec = study.plan.instruments[instrument] ?? present(run.registration.plan.instruments[instrument]);
  const { conditions } = run.spec;
  const condition = conditions.includes("intact") ? "intact" : present(conditions[0]);
  const pairs = executedPairs(present(tiers.find(({ name }) => name === tier)), { arm: refiner, condition });
  const grades = pairs.flatMap(({ raw, refined }) => {
    const [a, b] = [raw, refined].map(({ grades }) => grades[instrument]?.score);
    return typeof a === "number" && typeof b === "number" ? [{ a, b }] : [];
  });
  const shareOf = ({ length }: unknown[]): number | null => (grades.length > 0 ? length / grades.length : null);
  const applicability = pairs.length > 0 ? grades.length / pairs.length : null;
  const informative = shareOf(grades.filter(({ a, b }) => withoutNoise(Math.abs(a - b)) > spec.epsilon));
  const ceiling = shareOf(grades.filter(({ a, b }) => a === 1 && b === 1));
  const percent = (share: number | null): string => `${((share ?? 0) * 100).toFixed(1)}%`;
  const faults = [
    (applicability ?? 0) < spec.min_applicability &&
      `it scores ${percent(applicability)} of the pairs, under ${percent(spec.min_applicability)}`,
    (informative ?? 0) < spec.min_informative &&
      `it tells ${percent(informative)} of the pairs apart, under ${percent(spec.min_informative)}`,
    ceiling !== null &&
      ceiling >= spec.max_ceiling &&
      `${percent(ceiling)} of the pairs are at its ceiling, not under ${percent(spec.max_ceiling)}`,
  ].filter((fault) => fault !== false);
  const source = together(
    fromRuns(run),
    fromChoice(study, ({ instruments }) => instruments[instrument]),
  );
  return { spec, pairs: pairs.length, scorable: grades.length, applicability, informative, ceiling, faults, source };
}
