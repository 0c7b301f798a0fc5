import type { Condition } from "../study/vocabulary.js";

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
  /** Inputs that the condition had no way to change. */
  unchanged: number;
}
