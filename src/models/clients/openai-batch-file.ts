import * as z from "zod";
import { InputError } from "../../base/errors.js";
import { parseJson } from "../../base/json.js";
import { withExtraBody } from "../extra-body.js";
import { readEntry } from "../http/read.js";
import type { Attempt, ModelRequest } from "../model.js";
import { chatBody, completionBody, type OpenaiSettings, openaiReply } from "./openai.js";

/** One line of an OpenAI batch file, without its line end. Its body is what a direct call would send. */
export function batchRequestLine(spec: OpenaiSettings, customId: string, request: ModelRequest): string {
  const [url, body] =
    spec.api === "chat"
      ? ["/v1/chat/completions", chatBody(spec, request)]
      : ["/v1/completions", completionBody(spec, request)];
  // vLLM would take these from the model's generation_config.json. A server that memfloor starts is told not to.
  const neutral = spec.server && { top_p: spec.top_p ?? 1, top_k: -1, min_p: 0, repetition_penalty: 1 };
  const whole = withExtraBody({ ...body, ...neutral }, spec.extra_body);
  return JSON.stringify({ custom_id: customId, method: "POST", url, body: whole });
}

/** The command that has vLLM answer a batch file as it would answer the plan's direct calls. */
export function vllmBatchCommand(spec: { model: string; revision?: string; context?: number }, file: string): string {
  const words = [
    "vllm",
    "run-batch",
    "-i",
    file,
    "-o",
    "replies.jsonl",
    "--model",
    spec.model,
    "--generation-config",
    "vllm",
  ];
  if (spec.revision) words.push("--revision", spec.revision);
  if (spec.context) words.push("--max-model-len", String(spec.context));
  return words.map((word) => (/^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

const outputLine = z.object({
  custom_id: z.string(),
  response: z.object({ status_code: z.int().default(200), body: z.unknown().optional() }).nullable(),
  error: z.unknown().optional(),
});

/**
 * One line of the output of OpenAI's batch service or of `vllm run-batch`. The line does not hold its request, so the
 * caller fills in `attempt.exchange.request`. `place` names the line in messages.
 */
export function readBatchOutputLine(
  spec: OpenaiSettings,
  line: string,
  place: string,
): { customId: string; attempt: Attempt } {
  const parsed = outputLine.safeParse(parseJson(line));
  if (!parsed.success) {
    throw new InputError(`${place} is not a line of batch output, which is JSON with a custom_id and a response.`);
  }
  const { custom_id, response, error } = parsed.data;
  // vLLM puts an error beside an empty response, and OpenAI puts it in the response's body.
  const status = response?.status_code ?? 500;
  const entry = error ? { status: Math.max(status, 400), body: error } : { status, body: response?.body };
  return {
    customId: custom_id,
    attempt: readEntry({ request: "", response: line }, entry, { spec, reply: openaiReply }),
  };
}
