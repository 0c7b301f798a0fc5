import { messageOf } from "../../base/errors.js";
import { MEBIBYTE } from "../../base/text.js";
import { storedResponse } from "../attempt.js";
import { withoutKeys } from "../keys.js";
import type { Exchange, Failure } from "../model.js";
import type { Endpoint } from "./endpoint.js";
import { type HttpRequest, transport } from "./transport.js";

/** Makes exactly one request, using `through` in place of `fetch`. */
export type Send = (through: typeof fetch) => Promise<unknown>;

/** What came of a request. With no `failure`, the exchange has a status and a response. */
export interface ExchangeResult {
  exchange: Exchange;
  failure?: Failure;
}

const REPLY_LIMIT = 32 * MEBIBYTE;

/** SDKs add headers from the environment, which may hold another service's secrets. Only these go out. */
const SENT_HEADERS = ["accept", "content-type", "user-agent", "anthropic-version"];

const KEPT_HEADERS = ["request-id", "x-request-id", "retry-after", "retry-after-ms", "location", "x-prompt-tokens"];

export const isSuccess = (status: number | undefined): boolean => status !== undefined && status >= 200 && status < 300;

/**
 * Lets an SDK build one request, sends it with the endpoint's key, and keeps the bytes of both directions.
 * What the SDK makes of the response is dropped: SDKs accept HTML for a message and discard fields they do not know.
 */
export async function exchangeWith(endpoint: Endpoint, send: Send, bytes = REPLY_LIMIT): Promise<ExchangeResult> {
  let outcome: Promise<ExchangeResult> | undefined;
  const through: typeof fetch = async (input, init = {}) => {
    if (outcome) throw new Error("An attempt is one request.");
    outcome = sendOnce(endpoint, outgoing(endpoint, new URL(String(input)), init), bytes);
    await outcome;
    return Response.json({});
  };
  let reason = "it made no request";
  try {
    await send(through);
  } catch (error) {
    reason = messageOf(error);
  }
  const failure: Failure = {
    cause: "rejected",
    message: `The client library refused: ${reason}`,
    possiblyBilled: false,
    anyPrompt: true,
  };
  return outcome ?? { exchange: { request: "" }, failure };
}

function outgoing({ baseUrl, key, keyHeader }: Endpoint, url: URL, init: RequestInit): HttpRequest {
  if (url.origin !== new URL(baseUrl).origin) throw new Error(`${url.origin} is not the plan's address.`);
  const given = [...new Headers(init.headers)].filter(([name]) => SENT_HEADERS.includes(name));
  const headers = Object.fromEntries(given);
  if (key !== undefined) headers[keyHeader] = keyHeader === "authorization" ? `Bearer ${key}` : key;
  return { url, method: init.method ?? "GET", headers, body: String(init.body ?? "") };
}

async function sendOnce(endpoint: Endpoint, request: HttpRequest, bytes: number): Promise<ExchangeResult> {
  const version = request.headers["anthropic-version"];
  const headers: Record<string, string> = version ? { "anthropic-version": version } : {};
  const response = await transport(request, { timeoutMs: endpoint.timeoutMs, bytes });
  if ("cause" in response) return { exchange: { request: request.body, headers }, failure: response };

  const keys = endpoint.key === undefined ? [] : [endpoint.key];
  const place = isSuccess(response.status) ? "reply" : "error";
  for (const name of KEPT_HEADERS) {
    const value = response.headers[name];
    if (typeof value === "string") headers[name] = withoutKeys(Buffer.from(value), keys, place).toString();
  }
  const body = storedResponse(withoutKeys(response.body, keys, place));
  return { exchange: { request: request.body, ...body, status: response.status, headers } };
}
