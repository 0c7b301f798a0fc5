import type { ModelRequest, Usage } from "./model.js";
import type { ModelSpec } from "./model-spec.js";
import type { Price } from "./shared-keys.js";

/** Room for what a server puts around the prompt: its chat template, and its own instructions about a schema. */
const FRAMING_TOKENS = { plain: 256, withSchema: 1024 };

export function costUsd(price: Price, usage: Usage): number {
  return (usage.input * price.input + usage.output * price.output) / 1e6;
}

/**
 * The most that one attempt can be billed for. A prompt has at most one token for each byte, before or after the
 * tokenizer normalizes it, and `max_tokens` covers thinking too.
 */
export function worstCaseUsage(spec: ModelSpec, request: Pick<ModelRequest, "prompt" | "schema">): Usage {
  const text = request.prompt + (request.schema ? JSON.stringify(request.schema, null, 2) : "");
  const bytes = Math.max(Buffer.byteLength(text), Buffer.byteLength(text.normalize("NFKC")));
  const framing = request.schema ? FRAMING_TOKENS.withSchema : FRAMING_TOKENS.plain;
  return { input: bytes + framing, output: "max_tokens" in spec ? spec.max_tokens : 0, thinking: 0 };
}
