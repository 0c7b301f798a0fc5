import { fieldText } from "../corpus/records.js";
import type { TestRow } from "../corpus/test-set.js";
import type { ReexecSettings } from "./options.js";

interface Pipeline {
  /** Whether the prompt names the optimisation level. Rates from prompts that differ in this are not comparable. */
  namesLevel: boolean;
  stripsInput: boolean;
  server: NonNullable<ReexecSettings["server"]>;
  maxTotalTokens: number;
  gpuMemory: number;
}

/** LLM4Decompile's scripts: `..._vllm.py`, the TGI one, `..._singleGPU.py`, and decompile-bench's `run_exe_rate.py`. */
export const PIPELINES = {
  vllm: { namesLevel: false, stripsInput: false, server: "vllm", maxTotalTokens: 8192, gpuMemory: 0.82 },
  tgi: { namesLevel: true, stripsInput: false, server: "tgi", maxTotalTokens: 8800, gpuMemory: 0.82 },
  single: { namesLevel: true, stripsInput: true, server: "transformers", maxTotalTokens: 8192, gpuMemory: 0.82 },
  bench: { namesLevel: false, stripsInput: true, server: "vllm", maxTotalTokens: 30_000, gpuMemory: 0.95 },
} as const satisfies Record<string, Pipeline>;
export type PipelineName = keyof typeof PIPELINES;

/** Guesses from the flags which of upstream's scripts a command line was written for. */
export function pipelineOf(settings: ReexecSettings, { format }: TestRow): PipelineName {
  const { pipeline, data_path, port, num_shards, max_input_len, max_batch_prefill_tokens } = settings;
  if (pipeline) return pipeline;
  if (data_path !== undefined) return "single";
  if ((port ?? num_shards ?? max_input_len ?? max_batch_prefill_tokens) !== undefined) return "tgi";
  return format === "decompile-bench" ? "bench" : "vllm";
}

export const inputField = ({ format }: TestRow, decompiler: string | undefined): string =>
  decompiler ?? (format === "decompile-eval" ? "input_asm_prompt" : "asm");

export function promptOf(name: PipelineName, row: TestRow, decompiler: string | undefined): string {
  const { namesLevel, stripsInput } = PIPELINES[name];
  const input = fieldText(row, inputField(row, decompiler));
  const level = namesLevel ? ` with ${row.level} optimization` : "";
  return `# This is the assembly code${level}:\n${stripsInput ? input.trim() : input}\n# What is the source code?\n`;
}

/** LLM4Decompile's v2 (Ref) models read Ghidra's pseudo-code. Its v1 models (End) read assembly. */
export function inputWarning(model: string, inputs: readonly string[]): string | undefined {
  const version = /llm4decompile.*?[-_](v1|end|v2|ref)(?![a-z\d])/i.exec(model)?.[1];
  if (!version) return undefined;
  const wanted = /v2|ref/i.test(version) ? "pseudo-code" : "assembly";
  const kindOf = (input: string) => (/\)\s*\{[\s\S]*\}/.test(input) ? "pseudo-code" : "assembly");
  const others = inputs.filter((input) => kindOf(input) !== wanted);
  if (others.length <= inputs.length / 2) return undefined;
  const remedy =
    wanted === "assembly"
      ? "...-gcc-obj.json, or --decompiler asm"
      : "...-gcc-ghidra.json, or --decompiler ghidra_pseudo";
  return `Warning: ${model} was trained on ${wanted}, but these rows hold ${kindOf(others[0] ?? "")}. Expect low rates. Use ${remedy}.`;
}
