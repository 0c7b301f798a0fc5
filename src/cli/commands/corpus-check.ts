import { findStudy } from "../../study/paths.js";
import { checkCorpus, type TierCheck } from "../../workflow/check-corpus.js";
import type { Context, Output } from "../context.js";
import { difficultyTable } from "../difficulty-table.js";

function tierLines({ tier, items, levels, problems, match }: TierCheck): string[] {
  const verdict = problems.length === 0 ? "each passes, and no stub does" : `${problems.length} to mend`;
  const table = match ? difficultyTable(tier, match.reference, match.measures).split("\n") : [];
  return [
    `${tier}: ${items} items at ${levels.join(", ")}; ${verdict}.`,
    ...[...problems, ...table].map((line) => `  ${line}`),
  ];
}

export default async function corpusCheck(
  { cwd, progress }: Context,
  { sandbox }: { sandbox: boolean },
  names: string[],
): Promise<Output> {
  const tiers = await checkCorpus(findStudy(cwd), { tiers: names, sandbox, progress });
  const failed = tiers.some(({ problems }) => problems.length > 0);
  return { json: { tiers }, text: tiers.flatMap(tierLines).join("\n"), exitCode: failed ? 1 : 0 };
}
