import * as z from "zod";
import { InputError } from "../../base/errors.js";
import { parseJson } from "../../base/json.js";
import { readEntry } from "../http/read.js";
import type { Attempt, ModelRequest } from "../model.js";
import { chatBody, completionBody, type OpenaiSettings, openaiReply } from "./openai.js";

/** One line of an OpenAI batch file, without its line end. Its body is what a direct call would send. */
export function batchRequestLine(spec: OpenaiSettings, customId: string, request: ModelRequest): string {
  const [url, body] =
    spec.api === "chat"
      ? ["/v1/chat/completions", chatBody(spec, request)]
      : ["/v1/completions", completionBody(spec, request)];
  return JSON.stringify({ custom_id: customId, method: "POST", url, body });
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
