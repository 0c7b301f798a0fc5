import { Command } from "@commander-js/extra-typings";
import { CONDITIONS } from "../../ablation/catalog.js";
import { InputError } from "../../base/errors.js";
import { readText } from "../../base/text.js";
import { wholeNumber } from "../flags.js";
import { print, progress, userPath } from "../program.js";

export const ablateCommand = new Command("ablate")
  .description("put one decompiled function under a condition; needs no study")
  .argument("<file>", "the decompiler's text")
  .requiredOption("--condition <name>", CONDITIONS.join(", "))
  .option("--seed <integer>", "the same seed gives the same text", wholeNumber(), 0)
  .action(async (file, options) => {
    const { ablate } = await import("../../ablation/ablate.js");
    const { formatShare } = await import("../../ablation/survival.js");
    const { seededRandom } = await import("../../base/random.js");
    const { MAX_CODE_LENGTH } = await import("../../c/limits.js");
    const condition = CONDITIONS.find((name) => name === options.condition.trim().toLowerCase());
    if (!condition)
      throw new InputError(`"${options.condition}" is not a condition. Use one of ${CONDITIONS.join(", ")}.`);
    const path = userPath(file);
    const result = ablate(readText(path, MAX_CODE_LENGTH), condition, seededRandom(options.seed, condition), path);
    const { survival, chance, edit } = result;
    if (edit) progress.notice(`line ${edit.line}: ${edit.from} became ${edit.to}`);
    else progress.notice(`survival ${formatShare(survival)}, chance ${formatShare(chance)}`);
    if (result.unchanged) progress.notice(`${condition} left this function as it was.`);
    print({ json: result, text: result.text.trimEnd() });
  });
