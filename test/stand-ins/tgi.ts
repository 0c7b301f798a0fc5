import { standIn } from "./server.js";

export const tgiInvalid = (reason) => ({
  status: 422,
  body: { error: `Input validation error: ${reason}`, error_type: "validation" },
});

/** Text Generation Inference's /generate, with the checks that its router makes on sampling settings. */
export async function tgiRoute({ method, path, json }, answer) {
  if (method !== "POST" || path !== "/generate") return undefined;
  const { temperature, top_p, details } = json.parameters;
  if (temperature <= 0) return tgiInvalid("`temperature` must be strictly positive");
  if (top_p <= 0 || top_p >= 1) return tgiInvalid("`top_p` must be > 0.0 and < 1.0");
  const turn = await answer(json.inputs);
  if (turn.isRaw) return turn;
  const { text, stop = "eos_token", usage } = turn;
  const about = { finish_reason: stop, generated_tokens: usage.output, seed: null, prefill: [], tokens: [] };
  return {
    headers: { "x-prompt-tokens": usage.input, "x-generated-tokens": usage.output },
    body: { generated_text: text, ...(details && { details: about }) },
  };
}

export const tgiStandIn = (script) => standIn(tgiRoute, script);
