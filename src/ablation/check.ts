import { DIALECTS, type DialectName, recogniseDialect } from "../decompilers/dialect.js";
import { respell } from "../decompilers/spelling.js";
import type { NamedText, PooledCheck, Random } from "./ablation.js";
import { ablationOf, type Condition } from "./catalog.js";
import { readNamedText } from "./named-text.js";
import { rates, type SurvivalRates } from "./survival.js";
import { unablatedName } from "./whole.js";

/** One input before and after its condition. */
export interface AblatedInput {
  intact: string;
  ablated: string;
  /** Recognised from `intact` unless given. */
  dialect?: DialectName;
}

/** Whether one condition removed what it claims to, over all the inputs of one tier. */
export interface ManipulationCheck extends Omit<PooledCheck, "band">, SurvivalRates {
  condition: Condition;
  /** The simulated 99% band around chance, where the condition is judged by one. */
  band: [number, number] | null;
  inputs: number;
  /** Inputs that a condition other than `intact` gave back as they were. */
  unchanged: number;
}

/** A condition's own check looks only at the names that the condition knows of. This looks for those that it does not. */
function unreachedFault(named: NamedText): string | undefined {
  if (named.functions.length === 0) return "found no function whose names it could change";
  const name = unablatedName(named);
  return name && `left ${JSON.stringify(name)}, which looks made up but is no name of ${named.dialect.label}'s`;
}

/** Judges one condition over all the inputs of a tier, from the texts alone. `random` drives the simulated band. */
export function checkManipulation(
  condition: Condition,
  inputs: readonly AblatedInput[],
  random: Random,
): ManipulationCheck {
  const ablation = ablationOf(condition);
  const checks = inputs.map(({ intact, ablated, dialect }) => {
    const own = DIALECTS[dialect ?? recogniseDialect(intact)];
    // A stored text was respelled when it came in. Any other is respelled here, as `ablate` does.
    const named = readNamedText(dialect || condition === "intact" ? intact : respell(intact, own), own);
    const check = ablation.checkInput(named, ablated, (text) => readNamedText(text, own));
    return { ...check, fault: check.fault ?? (ablation.renames ? unreachedFault(named) : undefined) };
  });
  const survival = {
    groups: checks.flatMap((check) => check.survival.groups),
    kept: checks.reduce((sum, check) => sum + check.survival.kept, 0),
  };
  const faults = checks.flatMap(({ fault }, at) => (fault ? `in input ${at + 1} it ${fault}` : []));
  const unchanged = condition === "intact" ? 0 : inputs.filter(({ intact, ablated }) => intact === ablated).length;
  const { status, detail, band }: PooledCheck =
    faults.length > 0
      ? { status: "fail", detail: `${faults.length} of ${inputs.length} inputs break the condition: ${faults[0]}` }
      : unchanged > 0 && unchanged === inputs.length
        ? { status: "fail", detail: `it changed none of the ${inputs.length} inputs, so it removes nothing` }
        : ablation.checkTier({ inputs: checks, survival }, random);
  return { condition, status, detail, ...rates(survival), band: band ?? null, inputs: inputs.length, unchanged };
}
