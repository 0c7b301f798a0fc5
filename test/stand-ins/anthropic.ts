import { standIn } from "./server.js";

export const anthropicError = (status, type, message, headers = {}) => ({
  status,
  headers,
  body: { type: "error", error: { type, message }, request_id: "req_1" },
});

const invalid = (message) => anthropicError(400, "invalid_request_error", message);

function message(params, { text, stop = "end_turn", thinking, usage }) {
  const thought = thinking ? [{ type: "thinking", thinking, signature: "c2ln" }] : [];
  return {
    id: "msg_1",
    type: "message",
    role: "assistant",
    model: `${params.model}-served`,
    content: [...thought, ...(text ? [{ type: "text", text }] : [])],
    stop_reason: stop,
    stop_sequence: null,
    usage: {
      input_tokens: usage.input,
      output_tokens: usage.output,
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: usage.cached ?? 0,
      output_tokens_details: { thinking_tokens: usage.thinking ?? 0 },
    },
  };
}

async function respond(params, version, answer) {
  if (version !== "2023-06-01" && ("temperature" in params || "top_p" in params)) {
    return invalid("temperature: Extra inputs are not permitted");
  }
  const turn = await answer(params.messages.at(-1).content);
  return turn.isRaw ? turn : { headers: { "request-id": "req_1" }, body: message(params, turn) };
}

function resultOf(response) {
  if (response.drop) return { type: "expired" };
  return response.status ? { type: "errored", error: response.body } : { type: "succeeded", message: response.body };
}

/**
 * The Messages API and its batches. A batch is in progress for `polls` polls, and lists its results backwards; in one,
 * `{ drop: true }` is an expired request. `results` may rewrite the lines, and `intercept(request)` may answer first.
 */
export function anthropicStandIn(script, { polls = 0, resultsUrl, results = (lines) => lines, intercept } = {}) {
  const batches = new Map();
  const describe = (id, status, host) => ({
    body: {
      id,
      type: "message_batch",
      processing_status: status,
      results_url: status === "ended" ? (resultsUrl ?? `http://${host}/v1/messages/batches/${id}/results`) : null,
    },
  });
  return standIn(async (request, answer) => {
    const intercepted = await intercept?.(request);
    if (intercepted) return intercepted;
    const { method, path, headers, json } = request;
    const version = headers["anthropic-version"];
    if (!version) return invalid("anthropic-version: header is required");
    if (method === "POST" && path === "/v1/messages") return respond(json, version, answer);

    if (method === "POST" && path === "/v1/messages/batches") {
      if (json.requests.some(({ custom_id }) => !/^[a-zA-Z0-9_-]{1,64}$/.test(custom_id))) return invalid("custom_id");
      const id = `msgbatch_${batches.size + 1}`;
      const batch = { lines: [], polls };
      batches.set(id, batch);
      for (const { custom_id, params } of json.requests) {
        batch.lines.unshift(JSON.stringify({ custom_id, result: resultOf(await respond(params, version, answer)) }));
      }
      return describe(id, "in_progress", headers.host);
    }
    const [, id, wantsResults] = /^\/v1\/messages\/batches\/(\w+)(\/results)?$/.exec(path) ?? [];
    const batch = batches.get(id);
    if (!batch) return anthropicError(404, "not_found_error", "Not found");
    if (!wantsResults) return describe(id, batch.polls-- > 0 ? "in_progress" : "ended", headers.host);
    return { headers: { "content-type": "application/binary" }, body: `${results(batch.lines).join("\n")}\n` };
  }, script);
}
