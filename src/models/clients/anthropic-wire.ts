import type { Anthropic } from "@anthropic-ai/sdk";
import * as z from "zod";
import { count, type ResponseReader, textBlocks } from "../http/read.js";
import type { ModelRequest, Reply } from "../model.js";
import type { GenerationSettings } from "../shared-keys.js";

export interface AnthropicSettings extends GenerationSettings {
  thinking?: "disabled" | "adaptive" | "between_tools";
  effort?: Anthropic.OutputConfig["effort"];
  batch: boolean;
}

/** The current version of the API rejects temperature and top_p on every model, while the older one takes them. */
export const API_VERSIONS = { current: "2026-10-21", withSampling: "2023-06-01" };

export function apiVersionOf({ temperature, top_p }: AnthropicSettings): string {
  return temperature === undefined && top_p === undefined ? API_VERSIONS.current : API_VERSIONS.withSampling;
}

type MessageBody = Anthropic.MessageCreateParamsNonStreaming & { temperature?: number; top_p?: number };

export function messageBody(spec: AnthropicSettings, { prompt, schema, maxTokens }: ModelRequest): MessageBody {
  return {
    model: spec.model,
    max_tokens: maxTokens ?? spec.max_tokens,
    messages: [{ role: "user", content: prompt }],
    thinking: spec.thinking && { type: spec.thinking },
    temperature: spec.temperature,
    top_p: spec.top_p,
    output_config:
      schema || spec.effort ? { effort: spec.effort, format: schema && { type: "json_schema", schema } } : undefined,
  };
}

/** Any other reason counts as a refusal, also one that Anthropic adds later. */
const STOPS = new Map<string, Reply["stop"]>([
  ["end_turn", "end"],
  ["stop_sequence", "end"],
  ["max_tokens", "length"],
  ["model_context_window_exceeded", "length"],
  ["pause_turn", "length"],
]);

const usage = z
  .object({
    input_tokens: count,
    output_tokens: count,
    cache_creation_input_tokens: count.nullish(),
    cache_read_input_tokens: count.nullish(),
    output_tokens_details: z.object({ thinking_tokens: count.nullish() }).nullish(),
  })
  .transform((it) => ({
    input: it.input_tokens + (it.cache_creation_input_tokens ?? 0) + (it.cache_read_input_tokens ?? 0),
    output: it.output_tokens,
    thinking: it.output_tokens_details?.thinking_tokens ?? 0,
  }));

export const anthropicReply: ResponseReader["reply"] = z
  .object({
    model: z.string().optional(),
    content: textBlocks.nullable(),
    stop_reason: z.string(),
    usage: usage.nullable().catch(null),
  })
  .transform(({ model, content, stop_reason, usage }) => ({
    text: content ?? "",
    stop: STOPS.get(stop_reason) ?? "refusal",
    stopReason: stop_reason,
    model,
    usage,
  }));
