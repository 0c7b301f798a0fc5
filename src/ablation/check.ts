import type { Condition } from "../base/vocabulary.js";
import type { AblatedInput, Finding, Random } from "./condition.js";
import { ABLATIONS } from "./conditions/index.js";
import { pool, rates } from "./survival.js";

/** Whether one condition removed what it claims to, over all the inputs of one tier. */
export interface ManipulationCheck {
  condition: Condition;
  /** `reported` is for a condition that has no pass mark. */
  status: "pass" | "fail" | "reported";
  detail: string;
  /** The share of same-name pairs of occurrences that still share a name. Null with no pairs. */
  survival: number | null;
  chance: number | null;
  /** The simulated 99% band around chance, where the condition is judged by one. */
  band: [number, number] | null;
  inputs: number;
  /** Inputs that a condition other than `intact` gave back as they were. */
  unchanged: number;
}

/** Judges one condition over all the inputs of a tier, from the texts alone. `random` drives the simulated band. */
export function checkManipulation(
  condition: Condition,
  inputs: readonly AblatedInput[],
  random: Random,
): ManipulationCheck {
  const ablation = ABLATIONS[condition];
  const observations = inputs.map((input) => ablation.observe(input));
  const survival = pool(observations.map((observation) => observation.survival));
  const faults = observations.flatMap(({ fault }, at) => (fault ? `in input ${at + 1} it ${fault}` : []));
  const { status, detail, band }: Finding =
    faults.length > 0
      ? { status: "fail", detail: `${faults.length} of ${inputs.length} inputs break the condition: ${faults[0]}` }
      : ablation.judge({ inputs, survival }, random);
  const unchanged = condition === "intact" ? 0 : inputs.filter(({ intact, ablated }) => intact === ablated).length;
  return { condition, status, detail, ...rates(survival), band: band ?? null, inputs: inputs.length, unchanged };
}
