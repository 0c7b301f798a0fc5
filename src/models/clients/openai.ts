import type { OpenAI } from "openai";
import * as z from "zod";
import { portableSeed } from "../attempt.js";
import { type Endpoint, SDK_OPTIONS } from "../http/endpoint.js";
import { count, httpModel, type ResponseReader, textBlocks } from "../http/read.js";
import type { Model, ModelRequest, Reply } from "../model.js";
import type { GenerationSettings } from "../shared-keys.js";

export interface OpenaiSettings extends GenerationSettings {
  provider: string;
  base_url?: string;
  api: "chat" | "completions";
  stop?: string[];
  effort?: OpenAI.ReasoningEffort;
  /** Set for a server that memfloor starts. */
  server?: string;
}

function sampling(
  spec: OpenaiSettings,
  { seed }: ModelRequest,
): Pick<OpenaiSettings, "temperature" | "top_p" | "stop"> & { seed: number } {
  return { temperature: spec.temperature, top_p: spec.top_p, stop: spec.stop, seed: portableSeed(seed) };
}

export function completionBody(spec: OpenaiSettings, request: ModelRequest): OpenAI.CompletionCreateParamsNonStreaming {
  return {
    model: spec.model,
    prompt: request.prompt,
    max_tokens: request.maxTokens ?? spec.max_tokens,
    ...sampling(spec, request),
  };
}

/** OpenAI's reasoning models reject `max_tokens`, also at Azure. Ollama and TGI ignore `max_completion_tokens`. */
function takesCompletionTokens({ provider, base_url, model }: OpenaiSettings): boolean {
  if (!base_url) return provider === "openai";
  const { hostname } = new URL(base_url);
  const isAzure = /\.(azure\.(com|us|cn)|azure-api\.net|microsoft\.com)$/.test(hostname);
  return /\bopenai(\.azure)?\.com$/.test(hostname) || (isAzure && /^(gpt-|o\d)/i.test(model));
}

export function chatBody(spec: OpenaiSettings, request: ModelRequest): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const { schema } = request;
  return {
    model: spec.model,
    messages: [{ role: "user", content: request.prompt }],
    [takesCompletionTokens(spec) ? "max_completion_tokens" : "max_tokens"]: request.maxTokens ?? spec.max_tokens,
    ...sampling(spec, request),
    reasoning_effort: spec.effort,
    response_format: schema && { type: "json_schema", json_schema: { name: "reply", strict: true, schema } },
    // TGI has a shape of its own for this.
    ...(schema && spec.server === "tgi" && { ["response_format" as string]: { type: "json", value: schema } }),
  };
}

const usage = z
  .object({
    prompt_tokens: count,
    completion_tokens: count,
    total_tokens: count.nullish(),
    completion_tokens_details: z.object({ reasoning_tokens: count.nullish() }).nullish(),
  })
  .transform(({ prompt_tokens, completion_tokens, total_tokens, completion_tokens_details }) => ({
    input: prompt_tokens,
    // Some gateways count thinking in the total alone.
    output: Math.max(completion_tokens, (total_tokens ?? 0) - prompt_tokens),
    thinking: completion_tokens_details?.reasoning_tokens ?? 0,
  }));

/** These reasons mean that the server gave up partway. Such a response is a failure to retry, not the model's reply. */
const finishReason = z
  .string()
  .refine((reason) => !["abort", "error", "insufficient_system_resource"].includes(reason))
  .nullish();

/** Gateways report some failures with status 200, in a field `error` of the response or of its choice. */
const noError = z.literal([null, false, ""]);
const reasoning = z.string().nullish().catch(null);

const choice = z
  .object({
    finish_reason: finishReason,
    error: noError.optional(),
    text: z.string().nullish(),
    message: z
      .object({
        content: z.union([z.string(), textBlocks]).nullish(),
        refusal: z.string().nullish(),
        reasoning,
        reasoning_content: reasoning,
      })
      .optional(),
  })
  .refine(({ text, message }) => text !== undefined || message !== undefined);

const STOPS = new Map<string, Reply["stop"]>([
  ["length", "length"],
  ["model_length", "length"],
  ["content_filter", "refusal"],
]);

/** A chat completion or a raw one. If its token counts cannot be read, the reply is kept without them. */
export const openaiReply: ResponseReader["reply"] = z
  .object({
    model: z.string().nullish(),
    error: noError.optional(),
    choices: z.tuple([choice], z.unknown()),
    usage: usage.nullable().catch(null),
  })
  .transform(({ model, choices: [{ finish_reason, text, message }], usage }) => ({
    text: message?.content || message?.refusal || text || "",
    reasoning: message?.reasoning || message?.reasoning_content || undefined,
    stop: message?.refusal ? "refusal" : (STOPS.get(finish_reason ?? "") ?? "end"),
    stopReason: finish_reason ?? "",
    model: model ?? undefined,
    usage,
  }));

export async function openOpenai(spec: OpenaiSettings, endpoint: Endpoint): Promise<Model> {
  // Loaded here, because batch files use the rest of this module and need no SDK.
  const sdk = await import("openai");
  return httpModel(endpoint, { spec, reply: openaiReply }, (through, request) => {
    const client = new sdk.OpenAI({ ...SDK_OPTIONS, baseURL: endpoint.baseUrl, fetch: through });
    return spec.api === "chat"
      ? client.chat.completions.create(chatBody(spec, request)).asResponse()
      : client.completions.create(completionBody(spec, request)).asResponse();
  });
}
