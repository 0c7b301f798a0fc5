import type { Survival } from "./survival.js";

export type Random = () => number;

/** One input before and after its condition. */
export interface AblatedInput {
  intact: string;
  ablated: string;
}

/** What one input's two texts show. */
export interface Observation {
  survival: Survival;
  /** What the condition must not have done to this input, and did. */
  fault?: string;
}

export interface Finding {
  status: "pass" | "fail" | "reported";
  detail: string;
  band?: [number, number];
}

export interface Ablation {
  transform(text: string, random: Random): string;
  /** Looks at the texts alone, and so knows nothing of how `transform` made them. */
  observe(input: AblatedInput): Observation;
  /** Judges a tier in which no input has a fault. */
  judge(tier: { inputs: readonly AblatedInput[]; survival: Survival }, random: Random): Finding;
}
