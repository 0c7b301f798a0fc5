import { GoogleGenAI } from "@google/genai";
import * as z from "zod";
import { MEBIBYTE } from "../../base/text.js";
import { failed } from "../attempt.js";
import { type Endpoint, NO_KEY } from "../http/endpoint.js";
import { failureOf } from "../http/errors.js";
import { exchangeWith, type Send } from "../http/exchange.js";
import { endedBatch, httpModel, RESULTS_LIMIT, type ReadBody, readBody, readEntry } from "../http/read.js";
import type { Attempt, Batches, BatchRequests, Model } from "../model.js";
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

const rpcError = z.looseObject({ code: z.int().optional() });
const keyed = z.object({ metadata: z.object({ key: z.string() }) });
const result = keyed.extend({ response: z.unknown().optional(), error: rpcError.optional() });

const output = z.object({
  inlinedResponses: z.object({ inlinedResponses: z.array(z.unknown()).optional() }).optional(),
});

/** A batch is a long-running operation. Its results stand in its metadata, in its response, or in both. */
const operation = z.object({
  name: z.string().regex(/^batches\/[\w-]+$/),
  metadata: z.object({ state: z.string().optional(), output: output.optional() }).optional(),
  response: output.optional(),
  error: rpcError.optional(),
});

const submission = z.object({
  batch: z.object({ inputConfig: z.object({ requests: z.object({ requests: z.array(z.unknown()) }) }) }),
});

/** The HTTP status for each google.rpc.Code. Any other code counts as 500, and is retried. */
const STATUSES = new Map([
  [3, 400],
  [5, 404],
  [7, 403],
  [8, 429],
  [9, 400],
  [11, 400],
  [12, 501],
  [16, 401],
]);

const asResponse = (error: z.infer<typeof rpcError>): { status: number; body: unknown } => ({
  status: STATUSES.get(error.code ?? 0) ?? 500,
  body: { error },
});

function geminiBatches(spec: GoogleSettings, endpoint: Endpoint, client: GoogleGenAI): Batches {
  const reader = { spec, reply: googleReply };
  const ask = async (send: Send): Promise<ReadBody<z.infer<typeof operation>>> =>
    readBody(await exchangeWith(endpoint, send, RESULTS_LIMIT), operation, endpoint.keyAdvice);
  const create = (requests: BatchRequests, through: typeof fetch): Promise<unknown> =>
    client.batches.create({
      model: spec.model,
      src: [...requests].map(([key, request]) => ({ ...generation(spec, request), metadata: { key } })),
      config: { displayName: "memfloor", httpOptions: { fetch: through } },
    });

  /** Each request's bytes as they were submitted. The SDK builds the batch again, and this time nothing is sent. */
  async function entriesAsSent(requests: BatchRequests): Promise<Map<string, string>> {
    let body = "";
    await create(requests, async (_, init) => {
      body = String(init?.body);
      return Response.json({});
    });
    const entries = submission.parse(JSON.parse(body)).batch.inputConfig.requests.requests;
    return new Map(entries.map((entry) => [keyed.parse(entry).metadata.key, JSON.stringify(entry)]));
  }

  return {
    // An inline batch may be 20 MB once it is JSON, and every poll of an ended one returns all its results.
    limits: { requests: 2000, bytes: 8 * MEBIBYTE },

    async submit(requests) {
      const read = await ask((through) => create(requests, through));
      return read.kind === "failure" ? read : { kind: "submitted", id: read.body.name };
    },

    async collect(id, requests) {
      const read = await ask((through) =>
        client.batches.get({ name: id, config: { httpOptions: { fetch: through } } }),
      );
      if (read.kind === "failure") return read;
      const { metadata, response, error } = read.body;
      const state = /_(SUCCEEDED|FAILED|CANCELLED|EXPIRED)$/.exec(metadata?.state ?? "")?.[1];
      if (!state) return { kind: "pending" };

      const sent = await entriesAsSent(requests);
      const attempts = new Map<string, Attempt>();
      for (const raw of (metadata?.output?.inlinedResponses ?? response?.inlinedResponses)?.inlinedResponses ?? []) {
        const entry = result.safeParse(raw).data;
        const request = entry && sent.get(entry.metadata.key);
        if (!entry || !request) continue;
        const answer = entry.error ? asResponse(entry.error) : { status: 200, body: entry.response };
        attempts.set(entry.metadata.key, readEntry({ request, response: JSON.stringify(raw) }, answer, reader));
      }
      if (state === "SUCCEEDED") return endedBatch(id, requests, attempts);

      // The whole batch failed. Its error is no reply to any one request, even if it says that a prompt is too long.
      const { status, body } = asResponse(error ?? {});
      const { cause, message } = failureOf({ request: "", status, response: JSON.stringify(body) });
      const failure = {
        cause,
        message: `The batch ${id} ended as ${state}.${error ? ` ${message}` : ""}`,
        possiblyBilled: state === "CANCELLED",
        anyPrompt: true,
      };
      for (const [key, request] of sent) if (!attempts.has(key)) attempts.set(key, failed({ request }, failure));
      return { kind: "ended", attempts };
    },
  };
}
