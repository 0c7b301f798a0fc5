import { z } from "zod";
import { CONTROLS } from "./vocabulary.js";

/** US dollars per million tokens. Thinking tokens are billed as output. */
const price = z.strictObject({ input: z.number().nonnegative(), output: z.number().nonnegative() });
export type Price = z.infer<typeof price>;

const pacing = (concurrency: number) => ({
  concurrency: z.int().min(1).max(1024).default(concurrency),
  timeout_s: z.number().positive().max(86_400).default(600),
});

const generation = {
  model: z.string().min(1),
  max_tokens: z.int().positive().default(4096),
  temperature: z.number().nonnegative().optional(),
  top_p: z.number().positive().max(1).optional(),
  price: price.optional(),
};

const endpoint = {
  base_url: z.url({ protocol: /^https?$/ }).optional(),
  api_key_env: z.string().optional(),
};

const completion = {
  api: z.enum(["chat", "completions"]).default("chat"),
  stop: z.array(z.string()).optional(),
};

/** A refiner or a judge, as a plan describes it. */
export const modelSpec = z.discriminatedUnion("provider", [
  z.strictObject({ provider: z.literal("control"), model: z.enum(CONTROLS) }),
  z.strictObject({
    provider: z.literal("command"),
    command: z.array(z.string()).min(1),
    input: z.enum(["prompt", "code"]).default("prompt"),
    ...pacing(2),
  }),
  z.strictObject({
    provider: z.literal("anthropic"),
    ...generation,
    ...endpoint,
    ...pacing(8),
    thinking: z.enum(["disabled", "adaptive", "between_tools"]).optional(),
    batch: z.boolean().default(false),
  }),
  z.strictObject({
    provider: z.literal("google"),
    ...generation,
    ...endpoint,
    ...pacing(8),
    thinking: z.enum(["minimal", "low", "medium", "high"]).optional(),
    batch: z.boolean().default(false),
  }),
  z.strictObject({ provider: z.literal("openai"), ...generation, ...endpoint, ...completion, ...pacing(8) }),
  z.strictObject({
    provider: z.literal("tgi"),
    ...generation,
    ...endpoint,
    ...pacing(8),
    stop: z.array(z.string()).optional(),
  }),
  z.strictObject({
    provider: z.literal("local"),
    ...generation,
    ...completion,
    ...pacing(4),
    server: z.enum(["llama-server", "vllm", "tgi"]).optional(),
    revision: z.string().optional(),
    quantization: z.string().optional(),
    context: z.int().positive().default(8192),
    server_args: z.array(z.string()).default([]),
  }),
]);

export type ModelSpec = z.infer<typeof modelSpec>;
export type SpecOf<P extends ModelSpec["provider"]> = Extract<ModelSpec, { provider: P }>;
