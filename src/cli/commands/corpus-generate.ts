import { shortDigest } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { proveTier } from "../../corpus/generate/prove.js";
import { saltPath } from "../../corpus/generate/salt.js";
import { type GeneratedTier, generateTier } from "../../corpus/generate/tier.js";
import { committedHistory } from "../../registration/gate.js";
import { currentRegistration } from "../../registration/history.js";
import { findStudy, tierPath } from "../../study/paths.js";
import type { Context, Output } from "../context.js";
import { columns } from "../layout.js";

interface Options {
  tier: string;
  count?: number;
  like: string;
  allowUnmatched?: boolean;
  verify?: boolean;
  salt?: string;
}

function matchTable({ tier, like, match }: GeneratedTier): string {
  const spread = ({ mean, sd }: { mean: number; sd: number }) => `${mean.toFixed(1)} ± ${sd.toFixed(1)}`;
  const rows = match.map((row) => [
    row.measure,
    spread(row.reference),
    spread(row.tier),
    row.overlap.toFixed(2),
    `${row.p.toFixed(2)}${row.matched ? "" : "  unmatched"}`,
  ]);
  return columns([["measure", like, tier, "overlap", "p"], ...rows]);
}

export default async function corpusGenerate({ cwd, progress }: Context, options: Options): Promise<Output> {
  const root = findStudy(cwd);
  const history = await committedHistory(root);
  const { digest, plan } = currentRegistration(history);
  const { tier } = options;
  if (options.verify) {
    const proof = proveTier(root, { ...options, registrations: history.map((record) => record.digest), progress });
    const text = `All ${proof.count} items of ${tier} follow from registration ${shortDigest(proof.registration)} and the salt.`;
    return { json: proof, text };
  }
  const planned = plan.tiers[tier];
  const count = options.count ?? planned?.items;
  if (count === undefined)
    throw new InputError(`The registered plan gives no number of items for ${tier}. Give --count.`);
  const generated = generateTier(root, { ...options, count, registration: digest, progress });
  const lines = [
    `Wrote ${count} items to ${tierPath(tier)}, from registration ${shortDigest(digest)}.`,
    matchTable(generated),
    `Back up ${saltPath(tier)}: git does not hold it, and only it can prove these items.`,
    planned
      ? `Next: memfloor corpus build ${tier}, then memfloor corpus seal`
      : `Next: add ${tier} to the plan's tiers, then memfloor corpus build ${tier}, then memfloor amend --reason "<why>"`,
  ];
  return { json: generated, text: lines.join("\n") };
}
