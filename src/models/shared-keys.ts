import * as z from "zod";

// The plan keys that several providers take. A registered plan is stored with its keys in the order of its schema.

/** US dollars per million tokens. Thinking tokens are billed as output. */
const price = z.strictObject({ input: z.number().nonnegative(), output: z.number().nonnegative() });
export type Price = z.infer<typeof price>;

export const generationKeys = {
  model: z.string().min(1),
  max_tokens: z.int().positive().default(4096),
  temperature: z.number().nonnegative().optional(),
  top_p: z.number().positive().max(1).optional(),
  price: price.optional(),
  /** Fields to add to each request's body or, with null, to remove from it. */
  extra_body: z.record(z.string(), z.json()).optional(),
};
export type GenerationSettings = z.infer<z.ZodObject<typeof generationKeys>>;

/** Vendors' keys hold a hyphen or start with one of these prefixes, so a key pasted here is refused, not registered. */
export const variableName = z
  .string()
  .regex(/^(?!AIza|hf_\w{30}|gsk_)[A-Za-z_]\w{0,63}$/, "must be the name of an environment variable, not its value");

export const addressKeys = {
  base_url: z.url({ protocol: /^https?$/ }).optional(),
  api_key_env: variableName.optional(),
};

export function pacingKeys(concurrency: number): Record<"concurrency" | "timeout_s", z.ZodDefault<z.ZodNumber>> {
  return {
    concurrency: z.int().min(1).max(1024).default(concurrency),
    timeout_s: z.number().positive().max(86_400).default(600),
  };
}

/** The settings of any model that is called over HTTP. */
export interface RemoteSettings extends GenerationSettings, z.infer<z.ZodObject<typeof addressKeys>> {
  timeout_s: number;
}

/** For a model that speaks OpenAI's API. A provider that takes these keys also takes batch files. */
export const openaiKeys = {
  api: z.enum(["chat", "completions"]).default("chat"),
  stop: z.array(z.string().min(1)).min(1).optional(),
  effort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).optional(),
};

export const greedyTemperature = z.number().nonnegative().default(0);

export function greedyProblem({ temperature, top_p = 1 }: GenerationSettings): string | false {
  return temperature === 0 && top_p < 1 && "top_p has no effect at temperature 0. Remove it, or set a temperature.";
}

/** The names of the sampling settings that a plan gives. */
export function samplingSettings(spec: GenerationSettings): string[] {
  return (["temperature", "top_p"] as const).filter((key) => spec[key] !== undefined);
}
