import { standIn } from "./server.js";

const RPC_CODES = { INVALID_ARGUMENT: 3, RESOURCE_EXHAUSTED: 8, INTERNAL: 13, UNAVAILABLE: 14 };

export const googleError = (code, status, message, details = []) => ({
  status: code,
  body: { error: { code, message, status, details } },
});

/** A 429 for these quotas, such as GenerateRequestsPerDayPerProjectPerModel-FreeTier. */
export const googleQuota = (quotaIds, retryDelay) =>
  googleError(
    429,
    "RESOURCE_EXHAUSTED",
    "You exceeded your current quota, please check your plan and billing details.",
    [
      { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: quotaIds.map((quotaId) => ({ quotaId })) },
      { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay },
    ],
  );

function generated(model, { text, stop = "STOP", thinking, blocked, usage }) {
  const parts = [...(thinking ? [{ text: thinking, thought: true }] : []), ...(text ? [{ text }] : [])];
  const candidates = [{ content: { role: "model", ...(parts.length > 0 && { parts }) }, finishReason: stop, index: 0 }];
  const counts = { candidatesTokenCount: usage.output - (usage.thinking ?? 0), thoughtsTokenCount: usage.thinking };
  return {
    ...(blocked ? { promptFeedback: { blockReason: blocked } } : { candidates }),
    usageMetadata: {
      promptTokenCount: usage.input,
      ...Object.fromEntries(Object.entries(counts).filter(([, count]) => count)),
      totalTokenCount: usage.input + usage.output,
    },
    modelVersion: `${model}-served`,
  };
}

/**
 * Gemini's generateContent and inline batches. A script may also give `{ blocked: reason }`. A batch runs for `polls`
 * polls and then reaches `state`; it has results, listed backwards, only if it succeeded, and otherwise `error`.
 */
export function googleStandIn(script, { polls = 0, state = "SUCCEEDED", error } = {}) {
  const batches = new Map();
  return standIn(async ({ method, path, json }, answer) => {
    const [, model, verb] = /^\/v1beta\/models\/([^:]+):(\w+)$/.exec(path) ?? [];
    const respond = async ({ contents }) => {
      const turn = await answer(contents.at(-1).parts[0].text);
      return turn.isRaw ? turn : { body: generated(model, turn) };
    };
    if (method === "POST" && verb === "generateContent") return respond(json);

    if (method === "POST" && verb === "batchGenerateContent") {
      const name = `batches/b${batches.size + 1}`;
      const batch = { results: [], polls };
      batches.set(name, batch);
      for (const { request, metadata } of json.batch.inputConfig.requests.requests) {
        const { status, body } = await respond(request);
        const failure = status && { code: RPC_CODES[body.error.status], message: body.error.message };
        batch.results.unshift(failure ? { error: failure, metadata } : { response: body, metadata });
      }
      return { body: { name, metadata: { name, state: "BATCH_STATE_PENDING" } } };
    }
    const name = path.replace("/v1beta/", "");
    const batch = batches.get(name);
    if (!batch) return googleError(404, "NOT_FOUND", "Requested entity was not found.");
    if (batch.polls-- > 0) return { body: { name, metadata: { name, state: "BATCH_STATE_RUNNING" } } };
    const output = state === "SUCCEEDED" ? { inlinedResponses: { inlinedResponses: batch.results } } : undefined;
    return {
      body: { name, metadata: { name, state: `BATCH_STATE_${state}`, output }, done: true, response: output, error },
    };
  }, script);
}
