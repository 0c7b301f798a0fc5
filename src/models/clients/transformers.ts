import pLimit from "p-limit";
import type { Endpoint } from "../http/endpoint.js";
import { beforeStop, httpModel } from "../http/read.js";
import type { Model } from "../model.js";
import { chatBody, completionBody, type OpenaiSettings, openaiReply } from "./openai.js";

/**
 * `transformers serve` speaks OpenAI's API, but takes its way of sampling from the model's generation_config.json,
 * where a temperature alone does not even turn sampling on. So each request states all that narrows it.
 */
export function openTransformers(spec: OpenaiSettings, endpoint: Endpoint): Model {
  const { temperature = 0, top_p = 1, stop = [] } = spec;
  const sampling = temperature > 0 && { do_sample: true, top_p, top_k: 0, min_p: 0 };
  const generation_config = JSON.stringify({ do_sample: false, num_beams: 1, repetition_penalty: 1, ...sampling });
  const reply = openaiReply.transform((it) => ({ ...it, text: beforeStop(it.text, stop) }));
  const [route, bodyOf] = spec.api === "chat" ? ["chat/completions", chatBody] : ["completions", completionBody];
  const model = httpModel(endpoint, { spec, reply }, (through, request) =>
    through(`${endpoint.baseUrl}/${route}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      // The server runs one model, and refuses any name for it but its own spelling.
      body: JSON.stringify({ ...bodyOf(spec, request), model: undefined, generation_config }),
    }),
  );
  // The server generates one reply at a time from one random stream, which a request reseeds as soon as it arrives.
  const inTurn = pLimit(1);
  return { ...model, call: (request) => inTurn(() => model.call(request)) };
}
