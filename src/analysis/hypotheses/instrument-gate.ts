import { present } from "../../base/collections.js";
import { cellId, type ExecuteRun, type Execution } from "../../run/evidence/evidence.js";
import { withoutNoise } from "../../stats/ranks.js";
import { type Arm, cellsOf, rawArm, rawCellId } from "../scores/series.js";
import { fromChoice, fromRuns, type Study, together } from "../study.js";

/** Raw Ghidra beside an arm's first reply, for each item and level. */
export function executedPairs({ executions }: ExecuteRun, arm: Arm): { raw: Execution; refined: Execution }[] {
  const raws = new Map(cellsOf(executions, rawArm(arm.tier)).map((raw) => [cellId(raw), raw]));
  return cellsOf(executions, arm)
    .filter(({ draw, repeat }) => draw === 0 && repeat === 0)
    .map((refined) => ({ raw: present(raws.get(rawCellId(refined)), "a raw execution"), refined }));
}

/** The paper's Table 13: can an instrument score these pairs, and does it tell their arms apart? */
export function instrumentGate(study: Study, run: ExecuteRun, refiner: string, tier: string, instrument: string) {
  const spec = study.plan.instruments[instrument] ?? present(run.registration.plan.instruments[instrument]);
  const { conditions } = run.spec;
  const condition = conditions.includes("intact") ? "intact" : present(conditions[0]);
  const pairs = executedPairs(run, { arm: refiner, tier, condition });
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
