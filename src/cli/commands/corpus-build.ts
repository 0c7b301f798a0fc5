import { type BuildOptions, buildCorpus } from "../../corpus/build/build.js";
import { findStudy } from "../../study/paths.js";
import type { Context, Output } from "../context.js";

export default async function corpusBuild(
  { cwd, progress }: Context,
  { sandbox, ...options }: Pick<BuildOptions, "force" | "jobs"> & { sandbox: boolean },
  tiers: string[],
): Promise<Output> {
  const reports = await buildCorpus(findStudy(cwd), { ...options, tiers, sandboxed: sandbox, progress });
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
