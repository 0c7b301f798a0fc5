import * as z from "zod";
import { InputError } from "../base/errors.js";

const count = (most: number) => z.coerce.number().int().min(1).max(most);
const amount = z.coerce.number().nonnegative();

const shard = z
  .string()
  .regex(/^\d+\/\d+$/, "must be K/N, such as 2/8")
  .transform((text) => ({ index: Number(text.split("/")[0]), of: Number(text.split("/")[1]) }))
  .refine(({ index, of }) => index >= 1 && index <= of, "must be K/N with K from 1 to N");
export type Shard = z.output<typeof shard>;

const price = z
  .string()
  .regex(/^\d+(\.\d+)?,\d+(\.\d+)?$/, "must be dollars per million input and output tokens, such as 3,15")
  .transform((text) => ({ input: Number(text.split(",")[0]), output: Number(text.split(",")[1]) }));

/** The options that mean nothing without a model. */
const generation = {
  pipeline: z.enum(["vllm", "tgi", "single", "bench"]).optional(),
  server: z.enum(["vllm", "tgi", "llama-server"]).optional(),
  base_url: z.url({ protocol: /^https?$/ }).optional(),
  api: z.enum(["completions", "chat"]).optional(),
  api_key_env: z.string().optional(),
  price: price.optional(),
  budget_usd: amount.optional(),
  concurrency: count(1024).optional(),
  decompiler: z.string().optional(),
  repeat: count(1000).optional(),
  temperature: amount.optional(),
  max_new_tokens: count(1e6).optional(),
  max_total_tokens: count(1e7).optional(),
  stop_sequences: z.string().min(1).optional(),
  gpus: count(1024).optional(),
  gpu_memory_utilization: amount.max(1).optional(),
  max_num_seqs: count(1e6).optional(),
  dtype: z.string().optional(),
  port: count(65_535).optional(),
  num_shards: count(1024).optional(),
  max_input_len: count(1e7).optional(),
  max_batch_prefill_tokens: count(1e9).optional(),
  only_save: z.coerce
    .number()
    .pipe(z.literal([0, 1]))
    .optional(),
};
export const GENERATION_OPTIONS = Object.keys(generation) as (keyof typeof generation)[];

/** Named as LLM4Decompile's scripts name their flags. docs/reexec.md describes each. */
const schema = z.strictObject({
  testset_path: z.string().optional(),
  data_path: z.string().optional(),
  dataset_path: z.string().optional(),
  output_path: z.string().min(1).optional(),
  model_path: z.string().min(1).optional(),
  candidate: z.string().optional(),
  upstream: z.boolean().default(false),
  sandbox: z.boolean().default(true),
  shard: shard.optional(),
  merge: z.array(z.string()).min(1).optional(),
  num_workers: count(1024).optional(),
  timeout: z.coerce.number().min(0.01).max(3600).default(10),
  ...generation,
});
export type ReexecOptions = z.input<typeof schema>;
export type Settings = z.output<typeof schema>;

export function parseOptions(options: ReexecOptions): Settings {
  const { data, error } = schema.safeParse(options);
  if (error) {
    throw new InputError(
      error.issues
        .map(({ path, message }) => (path.length > 0 ? `--${String(path[0])}: ${message}` : message))
        .join("\n"),
    );
  }
  if (data.model_path !== undefined && data.candidate !== undefined) {
    throw new InputError(
      "--candidate scores a field of the file, and --model_path a model's replies. Give one of them.",
    );
  }
  if (data.merge && (data.testset_path ?? data.model_path ?? data.candidate ?? data.shard) !== undefined) {
    throw new InputError("--merge only joins saved results. Give it those files, and at most --output_path.");
  }
  if (data.base_url !== undefined && data.model_path === undefined) {
    throw new InputError("--base_url needs --model_path: the name under which that server knows the model.");
  }
  return data;
}
