import { type GenerateContentParameters, ThinkingLevel } from "@google/genai";
import * as z from "zod";
import { portableSeed } from "../attempt.js";
import { count, type ResponseReader } from "../http/read.js";
import type { ModelRequest, Reply } from "../model.js";
import type { GenerationSettings } from "../shared-keys.js";

const LEVELS = {
  minimal: ThinkingLevel.MINIMAL,
  low: ThinkingLevel.LOW,
  medium: ThinkingLevel.MEDIUM,
  high: ThinkingLevel.HIGH,
};

export interface GoogleSettings extends GenerationSettings {
  thinking?: keyof typeof LEVELS;
  batch: boolean;
}

export function generation(spec: GoogleSettings, request: ModelRequest): Omit<GenerateContentParameters, "model"> {
  return {
    contents: [{ role: "user", parts: [{ text: request.prompt }] }],
    config: {
      maxOutputTokens: request.maxTokens ?? spec.max_tokens,
      temperature: spec.temperature,
      topP: spec.top_p,
      seed: portableSeed(request.seed),
      thinkingConfig: spec.thinking && { thinkingLevel: LEVELS[spec.thinking] },
      ...(request.schema && { responseMimeType: "application/json", responseJsonSchema: request.schema }),
    },
  };
}

/** Any other reason counts as a refusal: a filter blocked the reply, or the model gave no usable one. */
const STOPS = new Map<string, Reply["stop"]>([
  ["STOP", "end"],
  ["MAX_TOKENS", "length"],
  ["CONTINUATION", "length"],
]);

/** Google leaves out a count of zero, and counts thoughts apart from the answer. */
const usage = z
  .object({ promptTokenCount: count, candidatesTokenCount: count.default(0), thoughtsTokenCount: count.default(0) })
  .transform(({ promptTokenCount, candidatesTokenCount, thoughtsTokenCount }) => ({
    input: promptTokenCount,
    output: candidatesTokenCount + thoughtsTokenCount,
    thinking: thoughtsTokenCount,
  }));

const part = z.object({ text: z.string().default(""), thought: z.boolean().default(false) });
const candidate = z.object({
  finishReason: z.string(),
  content: z.object({ parts: z.array(part).default([]) }).prefault({}),
});

const answer = z.union([
  z.object({ candidates: z.tuple([candidate], z.unknown()) }).transform(({ candidates: [first] }) => ({
    text: first.content.parts.map(({ text, thought }) => (thought ? "" : text)).join(""),
    stop: STOPS.get(first.finishReason) ?? "refusal",
    stopReason: first.finishReason,
  })),
  z.object({ promptFeedback: z.object({ blockReason: z.string() }) }).transform(({ promptFeedback }) => ({
    text: "",
    stop: "refusal" as const,
    stopReason: promptFeedback.blockReason,
  })),
]);

export const googleReply: ResponseReader["reply"] = z
  .object({ modelVersion: z.string().optional(), usageMetadata: usage.nullable().catch(null) })
  .transform(({ modelVersion, usageMetadata }) => ({ model: modelVersion, usage: usageMetadata }))
  .and(answer);
