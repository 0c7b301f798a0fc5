import { standIn } from "./server.js";

/** A chat completion or a raw one, as OpenAI's API reference gives them. */
export function completion(request, { text, stop = "stop", refusal = null, usage }) {
  const isChat = "messages" in request;
  const answer = isChat ? { message: { role: "assistant", content: text, refusal } } : { text };
  return {
    id: "cmpl-1",
    object: isChat ? "chat.completion" : "text_completion",
    created: 1_700_000_000,
    model: `${request.model}-served`,
    choices: [{ index: 0, ...answer, logprobs: null, finish_reason: stop }],
    usage: usage && {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      completion_tokens_details: { reasoning_tokens: usage.thinking ?? 0 },
    },
  };
}

export const openaiError = (status, message, code = null, headers = {}) => ({
  status,
  headers,
  body: { error: { message, type: "invalid_request_error", param: null, code } },
});

export async function openaiRoute({ method, path, json }, answer) {
  if (method !== "POST" || !["/v1/chat/completions", "/v1/completions"].includes(path)) return undefined;
  const turn = await answer(json.prompt ?? json.messages.at(-1).content);
  return turn.isRaw ? turn : { headers: { "x-request-id": "req_1" }, body: completion(json, turn) };
}

/** `url` is the plan's base_url. */
export async function openaiStandIn(script) {
  const server = await standIn(openaiRoute, script);
  return { ...server, url: `${server.url}/v1` };
}
