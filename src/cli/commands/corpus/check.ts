import { Command } from "@commander-js/extra-typings";
import { findStudy } from "../../../study/paths.js";
import type { CheckedTier } from "../../../workflow/corpus/check.js";
import { printing } from "../../action.js";
import { NO_SANDBOX } from "../../flags.js";
import { difficultyTable } from "../../text/difficulty.js";

function tierLines({ tier, items, levels, problems, match }: CheckedTier): string[] {
  const verdict = problems.length === 0 ? "each passes, and no stub does" : `${problems.length} to mend`;
  const table = match ? difficultyTable(tier, match.reference, match.measures).split("\n") : [];
  return [
    `${tier}: ${items} items at ${levels.join(", ")}; ${verdict}.`,
    ...[...problems, ...table].map((line) => `  ${line}`),
  ];
}

export const corpusCheckCommand = new Command("check")
  .description("show that each item passes its self-test at each level, and that wrong functions fail it")
  .argument("[tiers...]", "default: all")
  .option(...NO_SANDBOX)
  .action(
    printing(async ({ cwd, progress }, names, { sandbox }) => {
      const { checkCorpus } = await import("../../../workflow/corpus/check.js");
      const tiers = await checkCorpus(findStudy(cwd), { tiers: names, sandbox, progress });
      const failed = tiers.some(({ problems }) => problems.length > 0);
      return { json: { tiers }, text: tiers.flatMap(tierLines).join("\n"), exitCode: failed ? 1 : 0 };
    }),
  );
