import { Command } from "@commander-js/extra-typings";
import { findStudy, PATHS } from "../../study/paths.js";
import { printing } from "../action.js";

export const analyzeCommand = new Command("analyze")
  .description("write NUMBERS.md and pairs.csv from the finished runs")
  .option("--reason <text>", "why numbers have changed, if not by an amendment or a new run")
  .action(
    printing(async ({ cwd, progress }, { reason }) => {
      const { analyze } = await import("../../workflow/results/analyze.js");
      const { floorSummary } = await import("../../report/floor-summary.js");
      const map = await analyze(findStudy(cwd), { progress, reason });
      return {
        json: Object.fromEntries(map.entries.map(({ key, value }) => [key, value])),
        text: `${floorSummary(map)}\n\nWrote ${map.entries.length} values to ${PATHS.numbers}. Next: memfloor figures`,
      };
    }),
  );
