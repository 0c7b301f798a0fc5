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
  const sentences = (passed: boolean): string =>
    results.flatMap((it) => (it.passed === passed ? `${it.tier}: ${it.detail}` : [])).join(" ");
  const [failing, passing] = [sentences(false), sentences(true)];
  return {
    status: statusOf(results),
    detail: failing && passing ? `Fails on ${failing}\nPasses on ${passing}` : failing || passing,
    tiers: Object.fromEntries(results.map(({ tier }) => [tier, statusOf(results.filter((it) => it.tier === tier))])),
  };
}
