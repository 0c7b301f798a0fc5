import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import { join } from "node:path";
import { InputError, ToolError } from "../../base/errors.js";
import { namesIn } from "../../base/folder.js";
import { cachePath } from "../../base/locations.js";
import { childEnvironment } from "../keys.js";
import type { OpenOptions } from "../model.js";
import { planConversion } from "./convert.js";
import { requireProgram, startProgram } from "./program.js";
import type { Source } from "./source.js";
import type { LocalSpec } from "./spec.js";

/** The GGUF file that llama-server is to load: the source itself, or its conversion, which is cached. */
export async function ggufOf(spec: LocalSpec, source: Source, options: OpenOptions): Promise<string> {
  if (source.gguf) return source.gguf.path();
  const conversion = await planConversion(source);
  if (spec.api === "chat" && !conversion.hasChatTemplate) {
    throw new InputError(`${source.name} has no chat template, so it takes raw prompts. Set api: completions.`);
  }
  const folder = cachePath("models", conversion.digest);
  const path = join(folder, `${spec.quantization ?? "unquantized"}.gguf`);
  if (existsSync(path)) return path;

  const quantize = spec.quantization && { program: requireProgram("llama-quantize"), type: spec.quantization };
  const scratch = scratchIn(folder);
  try {
    let made = join(scratch, "converted.gguf");
    await conversion.write(made, options.progress);
    if (quantize) {
      options.progress.notice(`Quantizing ${source.name} to ${quantize.type}. This is done once.`);
      const quantized = join(scratch, "quantized.gguf");
      const env = childEnvironment(options.withhold);
      const run = startProgram([quantize.program, made, quantized, quantize.type], { cwd: scratch, env });
      if ((await run.ended) !== 0) throw new ToolError(`llama-quantize failed on ${source.name}:\n${run.lastWords()}`);
      made = quantized;
    }
    const file = await open(made, "r+");
    await file.sync().finally(() => file.close());
    await rename(made, path);
    return path;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A folder for this process's unfinished files. Those of a killed process are gigabytes, and are cleared here. */
function scratchIn(folder: string): string {
  for (const name of namesIn(folder)) {
    const owner = /^unfinished-(\d+)-/.exec(name)?.[1];
    if (owner && !isAlive(Number(owner))) rmSync(join(folder, name), { recursive: true, force: true });
  }
  mkdirSync(folder, { recursive: true });
  return mkdtempSync(join(folder, `unfinished-${process.pid}-`));
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
