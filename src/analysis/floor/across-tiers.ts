import type { PreflightCheck } from "../../registration/record.js";

export interface TierResult {
  tier: string;
  passed: boolean;
  detail: string;
}

/** One preflight check made tier by tier, which passes if every tier does. */
export function acrossTiers(results: readonly TierResult[]): Omit<PreflightCheck, "name"> {
  if (results.length === 0) return { status: "skipped", detail: "No tier has items yet." };
  const statusOf = (some: readonly TierResult[]): "pass" | "fail" =>
    some.every(({ passed }) => passed) ? "pass" : "fail";
  return {
    status: statusOf(results),
    detail: results.map(({ tier, detail }) => `${tier}: ${detail}`).join(" "),
    tiers: Object.fromEntries(results.map(({ tier }) => [tier, statusOf(results.filter((it) => it.tier === tier))])),
  };
}
