import { GoogleGenAI } from "@google/genai";
import { type Endpoint, NO_KEY } from "../http/endpoint.js";
import { httpModel } from "../http/read.js";
import type { Model } from "../model.js";
import { geminiBatches } from "./google-batches.js";
import { type GoogleSettings, generation, googleReply } from "./google-wire.js";

export function openGoogle(spec: GoogleSettings, address: Endpoint): Model {
  const endpoint: Endpoint = { ...address, keyHeader: "x-goog-api-key" };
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
