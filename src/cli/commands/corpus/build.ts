import { Command } from "@commander-js/extra-typings";
import type { BuildCorpusOptions } from "../../../workflow/corpus/build.js";
import { NO_SANDBOX, wholeNumber } from "../../flags.js";
import { currentStudy, type Output, print, progress } from "../../program.js";

export async function buildTiers(options: BuildCorpusOptions): Promise<Output> {
  const { buildCorpus } = await import("../../../workflow/corpus/build.js");
  const reports = await buildCorpus(currentStudy(), { ...options, progress });
  const problems = reports.flatMap((report) => report.problems);
  for (const { message } of problems) progress.notice(message);
  const lines = reports.flatMap(({ tier, built, unchanged, problems, toolchains }) => [
    `${tier}: ${built} built, ${unchanged} unchanged, ${problems.length} failed. ${toolchains.join("; ")}`.trim(),
    ...(toolchains.length > 1 ? [`${tier} mixes toolchains. For one, run: memfloor corpus build --force ${tier}`] : []),
  ]);
  return {
    json: { tiers: reports },
    text: lines.join("\n"),
    exitCode: problems.length === 0 ? 0 : problems.some(({ cause }) => cause === "tool") ? 3 : 2,
  };
}

export const corpusBuildCommand = new Command("build")
  .description("compile, strip and decompile the items that are new or have changed")
  .argument("[tiers...]", "default: all")
  .option("--force", "build unchanged items too, and replace imported text")
  .option(
    "--jobs <n>",
    "how many Ghidras run at once (default: one per core, up to 8)",
    wholeNumber({ least: 1, most: 999 }),
  )
  .option(...NO_SANDBOX)
  .action(async (tiers, { force, jobs, sandbox }) => {
    print(await buildTiers({ tiers, force, jobs, sandboxed: sandbox }));
  });
