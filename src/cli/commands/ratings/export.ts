import { resolve } from "node:path";
import { Command } from "@commander-js/extra-typings";
import { findStudy } from "../../../study/paths.js";
import { printing } from "../../action.js";
import { wholeNumber } from "../../flags.js";

export const ratingsExportCommand = new Command("export")
  .description("write a blind sheet, as CSV")
  .argument("<file>")
  .option("--run <name>", "the judge run to sample (default: the first)")
  .option("--pairs <n>", "pairs of raw and refined code", wholeNumber(), 20)
  .option("--repeats <n>", "pairs that are shown a second time", wholeNumber(), 4)
  .action(
    printing(async ({ cwd }, file, { run, pairs, repeats }) => {
      const { exportRatings } = await import("../../../workflow/ratings/export.js");
      const json = exportRatings(findStudy(cwd), resolve(cwd, file), { run, pairs, repeats });
      return {
        json,
        text:
          `Wrote ${json.pairs} pairs from ${json.run}, and ${json.repeats} of them a second time, to ${file}.\n` +
          "Give the rater that file and the rubric in the judge's prompt. Then run: memfloor ratings import <file>",
      };
    }),
  );
