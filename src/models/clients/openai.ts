import { OpenAI } from "openai";
import { endpointOf, QUIET_CLIENT } from "../http/endpoint.js";
import { httpModel } from "../http/read.js";
import type { Model } from "../model.js";
import type { SpecOf } from "../model-spec.js";
import { chatBody, completionBody, OPENAI_URL, openaiReply } from "./openai-wire.js";

export function openOpenai(spec: SpecOf<"openai">): Model {
  const endpoint = endpointOf(spec, OPENAI_URL);
  return httpModel(endpoint, { spec, reply: openaiReply }, (through, request) => {
    const client = new OpenAI({ ...QUIET_CLIENT, baseURL: endpoint.baseUrl, fetch: through });
    return spec.api === "chat"
      ? client.chat.completions.create(chatBody(spec, request)).asResponse()
      : client.completions.create(completionBody(spec, request)).asResponse();
  });
}
