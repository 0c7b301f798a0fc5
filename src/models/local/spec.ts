import * as z from "zod";
import { generationKeys, greedyTemperature, openaiKeys, pacingKeys } from "../shared-keys.js";

/** Those of llama-quantize's types that need no importance matrix. */
const QUANTIZATIONS =
  "F32 F16 BF16 Q8_0 Q6_K Q5_K_M Q5_K_S Q5_1 Q5_0 Q4_K_M Q4_K_S Q4_1 Q4_0 IQ4_NL IQ4_XS Q3_K_L Q3_K_M Q3_K_S Q2_K".split(
    " ",
  );

export const localKeys = z.strictObject({
  provider: z.literal("local"),
  ...generationKeys,
  ...openaiKeys,
  ...pacingKeys(4),
  temperature: greedyTemperature,
  server: z.enum(["llama-server", "vllm", "tgi"]).default("llama-server"),
  revision: z.string().optional(),
  quantization: z.string().toUpperCase().pipe(z.enum(QUANTIZATIONS)).optional(),
  /** Tokens of prompt and reply together, for each call in flight. */
  context: z.int().positive().default(8192),
  /** A free one is chosen unless this is given. */
  port: z.int().min(1).max(65_535).optional(),
  server_args: z.array(z.string()).default([]),
});

export type LocalSpec = z.infer<typeof localKeys>;
