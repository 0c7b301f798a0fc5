import { Anthropic } from "@anthropic-ai/sdk";
import * as z from "zod";
import { parseJson } from "../../base/json.js";
import { MEBIBYTE } from "../../base/text.js";
import { failed, responseText } from "../attempt.js";
import { withExtraBody } from "../extra-body.js";
import { type Endpoint, SDK_OPTIONS } from "../http/endpoint.js";
import { failureOf } from "../http/errors.js";
import { type ExchangeResult, exchangeWith, isSuccess } from "../http/exchange.js";
import { endedBatch, httpModel, RESULTS_LIMIT, type ResponseReader, readBody, readEntry } from "../http/read.js";
import type { Attempt, Batches, Exchange, Model, ModelRequest } from "../model.js";
import { type AnthropicSettings, API_VERSIONS, anthropicReply, apiVersionOf, messageBody } from "./anthropic-wire.js";

type Connect = (through: typeof fetch) => Anthropic;

export function openAnthropic(spec: AnthropicSettings, address: Endpoint): Model {
  const version = apiVersionOf(spec);
  const keyHeader = version === API_VERSIONS.current ? "authorization" : "x-api-key";
  const endpoint: Endpoint = { ...address, keyHeader };
  const connect: Connect = (through) =>
    new Anthropic({
      ...SDK_OPTIONS,
      baseURL: endpoint.baseUrl,
      fetch: through,
      defaultHeaders: { "anthropic-version": version },
      openTelemetry: false,
    });
  const model = httpModel(endpoint, { spec, reply: anthropicReply }, (through, request) =>
    connect(through).messages.create(messageBody(spec, request)),
  );
  return spec.batch ? { ...model, batches: messageBatches(spec, endpoint, connect) } : model;
}

const batchShape = z.object({ id: z.string().regex(/^[\w-]+$/), processing_status: z.string() });

const resultLine = z.object({
  custom_id: z.string(),
  result: z.discriminatedUnion("type", [
    z.object({ type: z.literal("succeeded"), message: z.unknown() }),
    z.object({ type: z.literal("errored"), error: z.looseObject({ error: z.looseObject({ type: z.string() }) }) }),
    z.object({ type: z.enum(["canceled", "expired"]) }),
  ]),
});

/** The status that each type of error has outside a batch. */
const STATUSES = new Map([
  ["authentication_error", 401],
  ["billing_error", 402],
  ["permission_error", 403],
  ["rate_limit_error", 429],
  ["api_error", 500],
  ["timeout_error", 500],
  ["overloaded_error", 529],
]);

function attemptOf(stored: Exchange, result: z.infer<typeof resultLine>["result"], reader: ResponseReader): Attempt {
  if (result.type === "succeeded") return readEntry(stored, { status: 200, body: result.message }, reader);
  if (result.type === "errored") {
    return readEntry(stored, { status: STATUSES.get(result.error.error.type) ?? 400, body: result.error }, reader);
  }
  const message = `The request was ${result.type} before its batch reached it.`;
  return failed(stored, { cause: "transient", message, possiblyBilled: false, anyPrompt: true });
}

function messageBatches(spec: AnthropicSettings, endpoint: Endpoint, connect: Connect): Batches {
  const entryOf = (custom_id: string, request: ModelRequest): Anthropic.Messages.BatchCreateParams.Request => ({
    custom_id,
    params: withExtraBody(messageBody(spec, request), spec.extra_body) as Anthropic.MessageCreateParamsNonStreaming,
  });
  const ask = (send: (client: Anthropic) => Promise<unknown>): Promise<ExchangeResult> =>
    exchangeWith(endpoint, (through) => send(connect(through)), RESULTS_LIMIT);
  return {
    // The vendor takes 100,000 requests and 256 MB. These keep one batch's results small enough to hold in memory.
    limits: { requests: 5000, bytes: 64 * MEBIBYTE },

    async submit(requests) {
      const entries = [...requests].map(([id, request]) => entryOf(id, request));
      const created = await ask((client) => client.messages.batches.create({ requests: entries }));
      const read = readBody(created, batchShape, endpoint.keyAdvice);
      return read.kind === "failure" ? read : { kind: "submitted", id: read.body.id };
    },

    async collect(id, requests) {
      const read = readBody(
        await ask((client) => client.messages.batches.retrieve(id)),
        batchShape,
        endpoint.keyAdvice,
      );
      if (read.kind === "failure") return read;
      if (read.body.processing_status !== "ended") return { kind: "pending" };

      // The documented route, because the SDK's own method goes wherever the server's results_url points.
      const { exchange, failure } = await ask((client) => client.get(`/v1/messages/batches/${read.body.id}/results`));
      if (failure || !isSuccess(exchange.status)) {
        return { kind: "failure", failure: failure ?? failureOf(exchange, endpoint.keyAdvice) };
      }
      const attempts = new Map<string, Attempt>();
      for (const line of responseText(exchange).split("\n")) {
        const entry = resultLine.safeParse(parseJson(line)).data;
        const request = entry && requests.get(entry.custom_id);
        if (!entry || !request) continue;
        const sent = JSON.stringify(entryOf(entry.custom_id, request));
        const stored = { request: sent, response: line, headers: exchange.headers };
        attempts.set(entry.custom_id, attemptOf(stored, entry.result, { spec, reply: anthropicReply }));
      }
      return endedBatch(id, requests, attempts);
    },
  };
}
