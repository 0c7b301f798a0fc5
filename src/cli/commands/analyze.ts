import { floorSummary } from "../../report/summary.js";
import { findStudy, PATHS } from "../../study/paths.js";
import { analyze } from "../../workflow/analyze.js";
import type { Context, Output } from "../context.js";

export default async function ({ cwd, progress }: Context, { reason }: { reason?: string }): Promise<Output> {
  const map = await analyze(findStudy(cwd), { progress, reason });
  return {
    json: Object.fromEntries(map.entries.map(({ key, value }) => [key, value])),
    text: `${floorSummary(map)}\n\nWrote ${map.entries.length} values to ${PATHS.numbers}. Next: memfloor figures`,
  };
}
