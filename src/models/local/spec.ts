import * as z from "zod";
import { generationKeys, greedyTemperature, openaiKeys, pacingKeys } from "../shared-keys.js";

export const SERVER_NAMES = ["transformers", "llama-server", "vllm", "tgi"] as const;
export type ServerName = (typeof SERVER_NAMES)[number];

const keys = z.strictObject({
  provider: z.literal("local"),
  ...generationKeys,
  ...openaiKeys,
  ...pacingKeys(4),
  temperature: greedyTemperature,
  server: z.enum(SERVER_NAMES).optional(),
  revision: z.string().optional(),
  /** Stands in records of release 0.1.0, which converted models for llama-server. No run can be made with it. */
  quantization: z.string().toUpperCase().optional(),
  /** Tokens of prompt and reply together, for each call in flight. */
  context: z.int().positive().default(8192),
  /** A free one is chosen unless this is given. */
  port: z.int().min(1).max(65_535).optional(),
  server_args: z.array(z.string()).default([]),
});

export type LocalSpec = z.infer<typeof keys>;

export const isGguf = (model: string): boolean => /\.gguf$/i.test(model);

export function serverOf({ server, model, quantization }: LocalSpec): ServerName {
  return server ?? (isGguf(model) || quantization ? "llama-server" : "transformers");
}

/** The server is written out like every other default. Parsing again puts it in its place among the keys. */
export const localKeys = keys.overwrite((spec) => keys.safeParse({ ...spec, server: serverOf(spec) }).data ?? spec);
