import { Command } from "@commander-js/extra-typings";
import type { MeasureMatch } from "../../../corpus/source/match.js";
import type { CheckedTier } from "../../../workflow/corpus/check.js";
import { NO_SANDBOX } from "../../flags.js";
import { currentStudy, print, progress } from "../../program.js";
import { columns } from "../../text/layout.js";

const spread = ({ mean, sd }: MeasureMatch["tier"]): string => `${mean.toFixed(1)} ± ${sd.toFixed(1)}`;

/** A tier beside its reference, on each measure of difficulty. */
export function difficultyTable(tier: string, reference: string, match: readonly MeasureMatch[]): string {
  const rows = match.map((row) => [
    row.measure,
    spread(row.reference),
    spread(row.tier),
    row.overlap.toFixed(2),
    `${row.p.toFixed(2)}${row.matched ? "" : "  unmatched"}`,
  ]);
  return columns([["measure", reference, tier, "overlap", "p"], ...rows]);
}

function tierLines({ tier, items, levels, untested, problems, match }: CheckedTier): string[] {
  if (untested) return [`${tier}: ${items} imported items, which have no self-tests to check.`];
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
  .action(async (names, { sandbox }) => {
    const { checkCorpus } = await import("../../../workflow/corpus/check.js");
    const tiers = await checkCorpus(currentStudy(), { tiers: names, sandbox, progress });
    const failed = tiers.some(({ problems }) => problems.length > 0);
    print({ json: { tiers }, text: tiers.flatMap(tierLines).join("\n"), exitCode: failed ? 1 : 0 });
  });
