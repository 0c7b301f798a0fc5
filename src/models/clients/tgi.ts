import * as z from "zod";
import { portableSeed } from "../attempt.js";
import type { Endpoint } from "../http/endpoint.js";
import { isSuccess } from "../http/exchange.js";
import { beforeStop, count, httpModel, type ResponseReader } from "../http/read.js";
import type { Attempt, Model, ModelRequest } from "../model.js";
import type { GenerationSettings } from "../shared-keys.js";

interface TgiSettings extends GenerationSettings {
  temperature: number;
  stop?: string[];
}

function generateBody(spec: TgiSettings, request: ModelRequest): string {
  // TGI rejects a temperature of 0 and a top_p of 1: leaving them out is how to ask for either.
  const sampling = spec.temperature > 0 && {
    temperature: spec.temperature,
    top_p: spec.top_p === 1 ? undefined : spec.top_p,
    seed: portableSeed(request.seed),
  };
  const parameters = {
    max_new_tokens: request.maxTokens ?? spec.max_tokens,
    do_sample: Boolean(sampling),
    ...sampling,
    stop: spec.stop,
  };
  return JSON.stringify({
    inputs: request.prompt,
    parameters: { ...parameters, details: true, return_full_text: false },
  });
}

const generation = z.object({
  generated_text: z.string(),
  details: z.object({ finish_reason: z.string(), generated_tokens: count }),
});

function tgiReply(spec: TgiSettings): ResponseReader["reply"] {
  return generation.transform(({ generated_text, details }) => ({
    text: details.finish_reason === "stop_sequence" ? beforeStop(generated_text, spec.stop ?? []) : generated_text,
    stop: details.finish_reason === "length" ? "length" : "end",
    stopReason: details.finish_reason,
    model: undefined,
    // The prompt's length is filled in from a header.
    usage: { input: 1, output: details.generated_tokens, thinking: 0 },
  }));
}

/** The prompt's length comes in a header. Without it the counts are incomplete, and so unknown. */
function withPromptTokens(attempt: Attempt): Attempt {
  if (attempt.kind === "failure" || !attempt.reply.usage || !isSuccess(attempt.exchange.status)) return attempt;
  const input = Number(attempt.exchange.headers?.["x-prompt-tokens"]);
  const usage = Number.isInteger(input) && input > 0 ? { ...attempt.reply.usage, input } : null;
  return { ...attempt, reply: { ...attempt.reply, usage } };
}

/** Text Generation Inference's `/generate` route, which takes a raw prompt. */
export function openTgi(spec: TgiSettings, endpoint: Endpoint): Model {
  const model = httpModel(endpoint, { spec, reply: tgiReply(spec) }, (through, request) =>
    through(`${endpoint.baseUrl}/generate`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: generateBody(spec, request),
    }),
  );
  return { ...model, call: async (request) => withPromptTokens(await model.call(request)) };
}
