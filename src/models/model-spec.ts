import * as z from "zod";
import { CONTROLS } from "../base/vocabulary.js";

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

/** A vendor's key has a hyphen or one of these prefixes, so one pasted here by mistake is never registered. */
const variable = z
  .string()
  .regex(/^(?!AIza|hf_\w{30}|gsk_)[A-Za-z_]\w{0,63}$/, "must be the name of an environment variable, not its value");

const baseUrl = z.url({ protocol: /^https?$/ });

const endpoint = { base_url: baseUrl.optional(), api_key_env: variable.optional() };

const stop = z.array(z.string().min(1)).min(1).optional();

const greedyByDefault = z.number().nonnegative().default(0);

/** Those of llama-quantize's types that need no importance matrix. */
const QUANTIZATIONS =
  "F32 F16 BF16 Q8_0 Q6_K Q5_K_M Q5_K_S Q5_1 Q5_0 Q4_K_M Q4_K_S Q4_1 Q4_0 IQ4_NL IQ4_XS Q3_K_L Q3_K_M Q3_K_S Q2_K".split(
    " ",
  );

const completion = {
  api: z.enum(["chat", "completions"]).default("chat"),
  stop,
};

/** A refiner or a judge, as a plan describes it. */
export const modelSpec = z.discriminatedUnion("provider", [
  z.strictObject({ provider: z.literal("control"), model: z.enum(CONTROLS) }),
  z.strictObject({
    provider: z.literal("command"),
    command: z.array(z.string()).min(1),
    input: z.enum(["prompt", "code"]).default("prompt"),
    /** The variables holding keys that the command may see. Every other key is withheld. */
    keys_env: z.array(variable).default([]),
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
    base_url: baseUrl,
    ...pacing(8),
    temperature: greedyByDefault,
    stop,
  }),
  z.strictObject({
    provider: z.literal("local"),
    ...generation,
    ...completion,
    ...pacing(4),
    temperature: greedyByDefault,
    server: z.enum(["llama-server", "vllm", "tgi"]).default("llama-server"),
    revision: z.string().optional(),
    quantization: z.string().toUpperCase().pipe(z.enum(QUANTIZATIONS)).optional(),
    /** Tokens of prompt and reply together, for each call in flight. */
    context: z.int().positive().default(8192),
    /** A free one is chosen unless this is given. */
    port: z.int().min(1).max(65_535).optional(),
    server_args: z.array(z.string()).default([]),
  }),
]);

export type ModelSpec = z.infer<typeof modelSpec>;
export type SpecOf<P extends ModelSpec["provider"]> = Extract<ModelSpec, { provider: P }>;

/** A model behind an address that memfloor does not start. */
export type RemoteSpec = SpecOf<"anthropic" | "google" | "openai" | "tgi">;
