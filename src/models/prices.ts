import { listingOf } from "./catalog.js";
import type { ModelRequest, Usage } from "./model.js";
import type { ModelSpec, Price } from "./model-spec.js";
import { isHosted } from "./settings.js";

const FREE: Price = { input: 0, output: 0 };

/** Both vendors bill a batch at half the list price. */
const BATCH_FACTOR = 0.5;

/** Room for what a server puts around the prompt: its chat template, and its own instructions about a schema. */
const FRAMING_TOKENS = { plain: 256, withSchema: 1024 };

/** What a call is billed at. Undefined for a hosted model that neither the plan nor the catalog prices. */
export function priceOf(spec: ModelSpec): Price | undefined {
  if (spec.provider === "control" || spec.provider === "command") return FREE;
  const price = spec.price ?? (isHosted(spec) ? vendorPrice(spec) : FREE);
  if (!price || !("batch" in spec && spec.batch)) return price;
  return { input: price.input * BATCH_FACTOR, output: price.output * BATCH_FACTOR };
}

/** A gateway sets its own prices, so the catalog holds only at the vendor's own address. */
function vendorPrice(spec: ModelSpec): Price | undefined {
  if (spec.provider !== "anthropic" && spec.provider !== "google") return undefined;
  return spec.base_url === undefined ? listingOf(spec)?.price : undefined;
}

export function costUsd(price: Price, usage: Usage): number {
  return (usage.input * price.input + usage.output * price.output) / 1e6;
}

/**
 * The most that one attempt can be billed for. No token is shorter than a byte, whether or not the tokenizer
 * normalizes its text first, and `max_tokens` covers thinking too.
 */
export function worstCaseUsage(spec: ModelSpec, request: Pick<ModelRequest, "prompt" | "schema">): Usage {
  if (spec.provider === "control" || spec.provider === "command") return { input: 0, output: 0, thinking: 0 };
  const text = request.prompt + (request.schema ? JSON.stringify(request.schema, null, 2) : "");
  const bytes = Math.max(Buffer.byteLength(text), Buffer.byteLength(text.normalize("NFKC")));
  const framing = request.schema ? FRAMING_TOKENS.withSchema : FRAMING_TOKENS.plain;
  return { input: bytes + framing, output: spec.max_tokens, thinking: 0 };
}
