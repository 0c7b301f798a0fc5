import * as z from "zod";
import { parseJson } from "../../base/json.js";
import { MEBIBYTE } from "../../base/text.js";
import { failed, replied, responseText } from "../attempt.js";
import { withExtraBody } from "../extra-body.js";
import type { Attempt, BatchRequests, BatchResults, Exchange, Failure, Model, ModelRequest } from "../model.js";
import type { Endpoint } from "./endpoint.js";
import { complaintIn, failureOf, roomForReply } from "./errors.js";
import { type ExchangeResult, exchangeWith, isSuccess } from "./exchange.js";
import { credibleUsage, faultIn, type ServedReply } from "./server-faults.js";

/** How one provider's responses are read. */
export interface ResponseReader {
  spec: { model: string; max_tokens: number; extra_body?: unknown };
  /** Accepts the body of a success. */
  reply: z.ZodType<ServedReply>;
}

/** The body of a success in the expected shape, or why there is none. */
export type ReadBody<T> = { kind: "body"; body: T } | { kind: "failure"; failure: Failure };

export function readBody<T>(
  { exchange, failure }: ExchangeResult,
  shape: z.ZodType<T>,
  keyAdvice?: string,
): ReadBody<T> {
  if (failure) return { kind: "failure", failure };
  if (!isSuccess(exchange.status)) return { kind: "failure", failure: failureOf(exchange, keyAdvice) };
  const parsed = shape.safeParse(parseJson(responseText(exchange)));
  return parsed.success ? { kind: "body", body: parsed.data } : { kind: "failure", failure: unreadable(exchange) };
}

function unreadable(exchange: Exchange): Failure {
  const message = `HTTP ${exchange.status}, but no reply: ${complaintIn(exchange)}`;
  return { cause: "transient", message, possiblyBilled: true };
}

function readAttempt(outcome: ExchangeResult, { spec, reply }: ResponseReader, keyAdvice?: string): Attempt {
  const read = readBody(outcome, reply, keyAdvice);
  const { exchange } = outcome;
  if (read.kind === "failure") return failed(exchange, read.failure);
  const fault = faultIn(read.body);
  if (fault) return failed(exchange, { cause: "transient", message: fault, possiblyBilled: true });
  const { text, stop, stopReason, model } = read.body;
  return replied(exchange, { text, stop, stopReason, model: model || spec.model, usage: credibleUsage(read.body) });
}

/** Reads one entry of a batch's results as if it were a direct call's response. `stored` is what the ledger keeps. */
export function readEntry(stored: Exchange, entry: { status: number; body: unknown }, reader: ResponseReader): Attempt {
  const exchange = { request: stored.request, status: entry.status, response: JSON.stringify(entry.body ?? null) };
  return { ...readAttempt({ exchange }, reader), exchange: stored };
}

/** A model whose call is one request, which `send` makes through the `fetch` that it is handed. */
export function httpModel(
  endpoint: Endpoint,
  reader: ResponseReader,
  send: (through: typeof fetch, request: ModelRequest) => Promise<unknown>,
): Model {
  const extra = reader.spec.extra_body;
  const withExtra =
    (through: typeof fetch): typeof fetch =>
    (url, init) =>
      through(url, { ...init, body: JSON.stringify(withExtraBody(JSON.parse(String(init?.body)), extra)) });
  return {
    async call(request) {
      const outcome = await exchangeWith(endpoint, (through) => send(extra ? withExtra(through) : through, request));
      const attempt = readAttempt(outcome, reader, endpoint.keyAdvice);
      if (attempt.kind === "reply" || attempt.failure.cause !== "rejected") return attempt;
      const room = roomForReply(attempt.failure.message, request.maxTokens ?? reader.spec.max_tokens);
      return failed(attempt.exchange, { ...attempt.failure, room });
    },
    async close() {},
  };
}

/** Just under the longest string that Node can hold. */
export const RESULTS_LIMIT = 500 * MEBIBYTE;

/**
 * An ended batch must have a result for each request. If any is missing, the results are fetched again: marking
 * those requests as failed would have them sent, and billed, a second time.
 */
export function endedBatch(id: string, requests: BatchRequests, attempts: Map<string, Attempt>): BatchResults {
  if (attempts.size === requests.size) return { kind: "ended", attempts };
  const message = `The batch ${id} has ended, but its results cover only ${attempts.size} of ${requests.size} requests.`;
  return { kind: "failure", failure: { cause: "transient", message, possiblyBilled: false } };
}

export const count = z.int().nonnegative();

/** The text in a list of typed blocks. Thinking comes in blocks of other types, and is no part of the reply. */
export const textBlocks = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((blocks) => blocks.map(({ type, text = "" }) => (type === "text" ? text : "")).join(""));

/** TGI and Transformers leave the stop string in the text, where other servers take it out. */
export function beforeStop(text: string, stops: readonly string[]): string {
  const stop = stops.find((candidate) => text.endsWith(candidate));
  return stop ? text.slice(0, -stop.length) : text;
}
