import { shortDigest } from "../../base/digest.js";
import { saltPath } from "../../generator/salt.js";
import { findStudy, tierPath } from "../../study/paths.js";
import { generateCorpus, proveCorpus } from "../../workflow/generate-corpus.js";
import type { Context, Output } from "../context.js";
import { difficultyTable } from "../difficulty-table.js";

interface Options {
  tier: string;
  count?: number;
  like: string;
  allowUnmatched?: boolean;
  verify?: boolean;
  salt?: string;
}

export default async function corpusGenerate({ cwd, progress }: Context, options: Options): Promise<Output> {
  const root = findStudy(cwd);
  const { tier } = options;
  if (options.verify) {
    const proof = await proveCorpus(root, { ...options, progress });
    const text = `All ${proof.count} items of ${tier} follow from registration ${shortDigest(proof.registration)} and the salt.`;
    return { json: proof, text };
  }
  const { planned, ...generated } = await generateCorpus(root, { ...options, progress });
  const { count, registration, like, match } = generated;
  const lines = [
    `Wrote ${count} items to ${tierPath(tier)}, from registration ${shortDigest(registration)}.`,
    difficultyTable(tier, like, match),
    `Back up ${saltPath(tier)}: git does not hold it, and only it can prove these items.`,
    planned
      ? `Next: memfloor corpus build ${tier}, then memfloor corpus seal`
      : `Next: add ${tier} to the plan's tiers, then memfloor corpus build ${tier}, then memfloor amend --reason "<why>"`,
  ];
  return { json: generated, text: lines.join("\n") };
}
