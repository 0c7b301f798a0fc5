import { Command, Option } from "@commander-js/extra-typings";
import { METRICS } from "../../base/vocabulary.js";
import { print, progress, userPath } from "../program.js";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const scoreCommand = new Command("score")
  .description("edit similarity and names of outputs that you already have; needs no study and no test")
  .argument("<files...>", "JSON or JSON Lines; several are compared with the first")
  .option("--source-field <field>", "the field with the source (default: c_func, func, source or code)")
  .option("--candidate <field>", "the field with the output (default: output); repeat it to compare fields", collect)
  .option("--sources <file>", "the file with the sources, if the others hold only a task, a level and an output")
  .option("--metrics <list>", `for names: some of ${METRICS.join(", ")} (default: subtoken,exact)`, collect)
  .addOption(
    new Option("--format <name>", "print the table that compares systems").choices([
      "markdown",
      "latex",
      "csv",
    ] as const),
  )
  .action(async (files, { format, ...options }) => {
    const { scoreOutputs } = await import("../../outputs/score-outputs.js");
    const { scoresText } = await import("../text/scores.js");
    const scores = await scoreOutputs({ files, ...options, cwd: userPath("."), progress });
    const table = (format || scores.systems) && (await import("../../outputs/comparison-table.js")).comparisonTable;
    print({ json: scores, text: table ? table(scores.comparison, format).trimEnd() : scoresText(scores) });
  });
