import { GoogleGenAI } from "@google/genai";
import { endpointOf, NO_KEY } from "../http/endpoint.js";
import { httpModel } from "../http/read.js";
import type { Model } from "../model.js";
import type { SpecOf } from "../model-spec.js";
import { geminiBatches } from "./google-batches.js";
import { generation, googleReply } from "./google-wire.js";

export function openGoogle(spec: SpecOf<"google">): Model {
  const endpoint = endpointOf(spec, "https://generativelanguage.googleapis.com", "x-goog-api-key");
  const client = new GoogleGenAI({
    apiKey: NO_KEY,
    vertexai: false,
    apiVersion: "v1beta",
    httpOptions: { baseUrl: endpoint.baseUrl },
  });
  const model = httpModel(endpoint, { spec, reply: googleReply }, (through, request) => {
    const { contents, config } = generation(spec, request);
    return client.models.generateContent({
      model: spec.model,
      contents,
      config: { ...config, automaticContinuation: false, httpOptions: { fetch: through } },
    });
  });
  return spec.batch ? { ...model, batches: geminiBatches(spec, endpoint, client) } : model;
}
