import { resolve } from "node:path";
import { ablate } from "../../ablation/ablate.js";
import { formatShare } from "../../ablation/survival.js";
import { InputError } from "../../base/errors.js";
import { seededRandom } from "../../base/random.js";
import { readText } from "../../base/text.js";
import { CONDITIONS } from "../../base/vocabulary.js";
import { readFunctions } from "../../c/functions.js";
import { MAX_CODE_LENGTH } from "../../c/limits.js";
import type { Context, Output } from "../context.js";

export default function ablateCommand(
  { cwd, progress }: Context,
  options: { condition: string; seed: number },
  file: string,
): Output {
  const condition = CONDITIONS.find((name) => name === options.condition.trim().toLowerCase());
  if (!condition)
    throw new InputError(`"${options.condition}" is not a condition. Use one of ${CONDITIONS.join(", ")}.`);
  const path = resolve(cwd, file);
  const intact = readText(path, MAX_CODE_LENGTH);
  if (readFunctions(intact).length === 0) {
    throw new InputError(
      `${path} holds no complete C function. Give the decompiler's text, from the return type to the closing brace.`,
    );
  }

  const result = ablate(intact, condition, seededRandom(options.seed, condition));
  progress.notice(`survival ${formatShare(result.survival)}, chance ${formatShare(result.chance)}`);
  if (result.unchanged) progress.notice(`${condition} left this function as it was.`);
  return { json: result, text: result.text.trimEnd() };
}
