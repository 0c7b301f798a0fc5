import { Command } from "@commander-js/extra-typings";
import { wholeNumber } from "../../flags.js";
import { currentStudy, print, userPath } from "../../program.js";

export const ratingsExportCommand = new Command("export")
  .description("write a blind sheet, as CSV")
  .argument("<file>")
  .option("--run <name>", "the judge run to sample (default: the first)")
  .option("--pairs <n>", "pairs of raw and refined code", wholeNumber(), 20)
  .option("--repeats <n>", "pairs that are shown a second time", wholeNumber(), 4)
  .action(async (file, { run, pairs, repeats }) => {
    const { exportRatings } = await import("../../../workflow/ratings/export.js");
    const json = exportRatings(currentStudy(), userPath(file), { run, pairs, repeats });
    print({
      json,
      text:
        `Wrote ${json.pairs} pairs from ${json.run}, and ${json.repeats} of them a second time, to ${file}.\n` +
        "Give the rater that file and the rubric in the judge's prompt. Then run: memfloor ratings import <file>",
    });
  });
