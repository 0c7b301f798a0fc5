import * as z from "zod";
import { parseJson } from "../../base/json.js";
import { excerpt, responseText } from "../attempt.js";
import type { Exchange, Failure, Reply } from "../model.js";

/** One HTTP status can have several causes, which only the error's text tells apart. */
const WORDING = {
  badKey: /API_KEY_INVALID|API key (not valid|expired)/,
  noCredit:
    /credit balance is too low|credits are depleted|insufficient_quota|billing_error|billing_hard_limit|spend(ing)?[ _](cap|limit)|specified (workspace )?API usage limits/i,
  dailyQuota: /"quotaId":\s*"[^"]*PerDay|per day \([RT]PD\)/,
  overflow:
    /exceed_context_size_error|context_length_exceeded|maximum context length|longer than the maximum model length|prompt is too long|input token count .*exceeds the maximum|`inputs` (must have less than|tokens \+ `max_new_tokens` must be)/,
  contextSize: /(?:maximum context length is|`max_new_tokens` must be <=) (\d+)/,
  filtered: /"code":\s*"(content_filter|content_policy_violation|invalid_prompt)"|blocked by content filtering/,
  unparsed: /^Failed to parse input at pos \d+: /,
  retryDelay: /"retryDelay":\s*"([\d.]+)s"/,
};

/** Errors are short. Only this many characters of a body are searched. */
const SEARCH_LIMIT = 16_384;

/** A gateway gave up on the model's server, which may have finished the work all the same. */
const GATEWAY_STATUSES = [502, 504, 520, 524];

const BUSY_STATUSES = [408, 409, 425, 429];

const words = z.object({ message: z.string() }).transform(({ message }) => message);
const errorMessage = z.union([
  z.object({ error: z.union([z.string(), words]) }).transform(({ error }) => error),
  words,
]);

function messageIn(exchange: Exchange): string {
  const body = responseText(exchange);
  return errorMessage.safeParse(parseJson(body)).data ?? body;
}

/** The server's own words for what went wrong. */
export const complaintIn = (exchange: Exchange): string => excerpt(messageIn(exchange));

/** Classifies a response that is not a success. */
export function failureOf(exchange: Exchange, keyAdvice = ""): Failure {
  const { status = 0, headers = {} } = exchange;
  const body = responseText(exchange).slice(0, SEARCH_LIMIT);
  const failure = (cause: Failure["cause"], advice = ""): Failure => ({
    cause,
    message: `HTTP ${status}: ${complaintIn(exchange)} ${advice}`.trim(),
    possiblyBilled: GATEWAY_STATUSES.includes(status),
  });

  if (status === 402 || WORDING.noCredit.test(body)) return failure("quota", "Add credit, then run the same command.");
  if (status === 401 || status === 403 || WORDING.badKey.test(body)) return failure("auth", keyAdvice);
  if (status === 429 && WORDING.dailyQuota.test(body)) return failure("quota", "The day's quota is spent.");
  if (status >= 300 && status < 400) {
    return failure(
      "rejected",
      `Redirects are not followed: make base_url lead to ${excerpt(headers.location ?? "it")}.`,
    );
  }
  if (!BUSY_STATUSES.includes(status) && (status < 500 || status === 501)) return failure("rejected");
  const retryAfterMs = delayAsked(headers, body);
  return { ...failure("transient"), ...(retryAfterMs === undefined ? {} : { retryAfterMs }) };
}

function delayAsked(headers: Record<string, string>, body: string): number | undefined {
  const retryAfter = headers["retry-after"] ?? "";
  const delays = [
    Number(headers["retry-after-ms"] || Number.NaN),
    /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now(),
    Number(WORDING.retryDelay.exec(body)?.[1]) * 1000,
  ];
  const delay = delays.find(Number.isFinite);
  return delay === undefined ? undefined : Math.max(0, Math.ceil(delay));
}

/**
 * Turns an error into a reply if it is about this one prompt, which was too long or was filtered. The exception is a
 * `max_tokens` that fills the whole context: that is the plan's fault, and would give a run of empty replies.
 */
export function replyInError(exchange: Exchange, spec: { model: string; max_tokens: number }): Reply | undefined {
  if (exchange.status === 500) return unparsedReply(messageIn(exchange), spec.model);
  if (exchange.status !== 400 && exchange.status !== 413 && exchange.status !== 422) return undefined;
  const body = responseText(exchange).slice(0, SEARCH_LIMIT);
  const empty = { text: "", model: spec.model };
  if (WORDING.filtered.test(body)) return { ...empty, stop: "refusal", stopReason: "content_filter", usage: null };
  if (!WORDING.overflow.test(body) || spec.max_tokens >= Number(WORDING.contextSize.exec(body)?.[1])) return undefined;
  return { ...empty, stop: "length", stopReason: "prompt_too_long", usage: { input: 0, output: 0, thinking: 0 } };
}

/**
 * llama-server answers 500, and quotes the model's text, when that text is not valid UTF-8. The same seed gives the
 * same text, so as a failure it would hold up a run for good.
 */
function unparsedReply(message: string, model: string): Reply | undefined {
  if (!WORDING.unparsed.test(message)) return undefined;
  return {
    text: message.replace(WORDING.unparsed, ""),
    stop: "end",
    stopReason: "unparsed_output",
    model,
    usage: null,
  };
}
