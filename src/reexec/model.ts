import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { match } from "ts-pattern";
import * as z from "zod";
import { InputError } from "../base/errors.js";
import { type ModelSpec, modelSpec } from "../models/model-spec.js";
import type { ReexecSettings } from "./options.js";
import { PIPELINES, type PipelineName } from "./pipelines.js";

export interface ReplySource {
  spec: ModelSpec;
  /** All that shapes a reply besides its prompt, and is the same on every node of a cluster. */
  identity: unknown[];
  /** Where this run's model is. Another address, or other weights under the same path, may be another model. */
  instance: unknown;
}

const flags = (values: Record<string, string | number | undefined>): string[] =>
  Object.entries(values).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, String(value)]));

function weightsStamp(path: string): unknown {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats && [stats.size, stats.mtimeMs];
  const weights = readdirSync(path).filter((name) => /\.(safetensors|bin|pt|gguf)$/.test(name));
  return weights.sort().map((name) => [name, weightsStamp(join(path, name))]);
}

/** The model that upstream's flags describe, as one of our providers. */
export function generatorOf(settings: ReexecSettings, model: string, pipeline: PipelineName, cwd: string): ReplySource {
  const { base_url, api_key_env, price, dtype, api = "completions", temperature = 0 } = settings;
  const defaults = PIPELINES[pipeline];
  const server = settings.server ?? (/\.gguf$/i.test(model) ? "llama-server" : defaults.server);
  const context = settings.max_total_tokens ?? defaults.maxTotalTokens;
  const stop = settings.stop_sequences === undefined ? undefined : [settings.stop_sequences];
  const sampling = { model, temperature, max_tokens: settings.max_new_tokens ?? 512, stop };
  if (api_key_env !== undefined && price === undefined) {
    throw new InputError("A server that takes a key may bill. Give --price and --budget_usd, or --price 0,0.");
  }
  if (price && price.input + price.output > 0 && settings.budget_usd === undefined) {
    throw new InputError("--price needs --budget_usd: the most that this evaluation may spend.");
  }

  const gpus = settings.gpus ?? settings.num_shards;
  const server_args = match(server)
    .with("llama-server", () => [])
    .with("transformers", () => flags({ dtype }))
    .with("vllm", () => {
      const memory = settings.gpu_memory_utilization ?? defaults.gpuMemory;
      return flags({ "tensor-parallel-size": gpus, "gpu-memory-utilization": memory, dtype });
    })
    .with("tgi", () =>
      flags({
        "num-shard": gpus,
        dtype: dtype ?? "bfloat16",
        "max-input-length": settings.max_input_len ?? Math.min(8192, context - sampling.max_tokens),
        "max-batch-prefill-tokens": settings.max_batch_prefill_tokens ?? 72_000,
      }),
    )
    .exhaustive();
  const concurrency = settings.concurrency ?? { transformers: 1, "llama-server": 4, vllm: 256, tgi: 50 }[server];
  const remote = {
    base_url,
    api_key_env,
    price: price ?? { input: 0, output: 0 },
    concurrency: settings.concurrency ?? 32,
  };
  const place =
    base_url === undefined
      ? { provider: "local", server, api, context, port: settings.port, server_args, concurrency, timeout_s: 3600 }
      : server === "tgi" && api === "completions"
        ? { provider: "tgi", ...remote }
        : { provider: "openai", api, ...remote };

  const { data: spec, error } = modelSpec.safeParse({ ...sampling, ...place });
  if (error) throw new InputError(z.prettifyError(error));
  return {
    spec,
    identity: [sampling, api, base_url === undefined && [server, context, dtype, settings.max_input_len]],
    instance: base_url ?? weightsStamp(resolve(cwd, model)),
  };
}
