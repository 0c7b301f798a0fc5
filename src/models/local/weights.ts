import { dirname } from "node:path";
import { makeIfAbsent } from "../../base/atomic-write.js";
import { InputError, ToolError } from "../../base/errors.js";
import { cachePath } from "../../base/locations.js";
import { childEnvironment } from "../keys.js";
import type { OpenOptions } from "../model.js";
import { planConversion } from "./convert.js";
import { requireProgram, startProgram } from "./program.js";
import type { ModelSource } from "./source.js";
import type { LocalSpec } from "./spec.js";

/** The GGUF file that llama-server is to load: the source itself, or its conversion, which is cached. */
export async function ggufOf(spec: LocalSpec, source: ModelSource, options: OpenOptions): Promise<string> {
  if (source.gguf) return source.gguf.path();
  const conversion = await planConversion(source);
  if (spec.api === "chat" && !conversion.hasChatTemplate) {
    throw new InputError(`${source.name} has no chat template, so it takes raw prompts. Set api: completions.`);
  }
  const type = spec.quantization;
  return makeIfAbsent(cachePath("models", conversion.digest, `${type ?? "unquantized"}.gguf`), async (draft) => {
    if (!type) return conversion.write(draft, options.progress);
    const program = requireProgram("llama-quantize");
    const unquantized = `${draft}.unquantized`;
    await conversion.write(unquantized, options.progress);
    options.progress.notice(`Quantizing ${source.name} to ${type}. This is done once.`);
    const env = childEnvironment(options.withhold);
    const run = startProgram([program, unquantized, draft, type], { cwd: dirname(draft), env });
    if ((await run.ended) !== 0) throw new ToolError(`llama-quantize failed on ${source.name}:\n${run.lastOutput()}`);
  });
}
