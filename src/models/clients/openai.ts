import { OpenAI } from "openai";
import { type Endpoint, SDK_OPTIONS } from "../http/endpoint.js";
import { httpModel } from "../http/read.js";
import type { Model } from "../model.js";
import { chatBody, completionBody, type OpenaiSettings, openaiReply } from "./openai-wire.js";

export function openOpenai(spec: OpenaiSettings, endpoint: Endpoint): Model {
  return httpModel(endpoint, { spec, reply: openaiReply }, (through, request) => {
    const client = new OpenAI({ ...SDK_OPTIONS, baseURL: endpoint.baseUrl, fetch: through });
    return spec.api === "chat"
      ? client.chat.completions.create(chatBody(spec, request)).asResponse()
      : client.completions.create(completionBody(spec, request)).asResponse();
  });
}
