import * as z from "zod";
import { unique } from "../../base/collections.js";
import { parseJson } from "../../base/json.js";
import { excerpt, responseText } from "../attempt.js";
import type { Exchange, Failure } from "../model.js";

/**
 * Wordings that let a run stop sooner, or count a failed call under a more exact cause. No run depends on them: an
 * error in other words falls under the rule in run/calls/direct-lane.ts.
 */
const WORDING = {
  badKey: /API_KEY_INVALID|API key (not valid|expired)/,
  noCredit:
    /credit balance is too low|credits are depleted|insufficient_quota|billing_error|billing_hard_limit|spend(ing)?[ _](cap|limit)|specified (workspace )?API usage limits/i,
  dailyQuota: /"quotaId":\s*"[^"]*PerDay|per day \([RT]PD\)/,
  tooLong: /context[ _](length|size)|maximum model length|prompt is too long|input token count|`inputs` (must|tokens)/i,
  filtered: /content[ _]filter|_policy|invalid_prompt|flagged/i,
  retryDelay: /"retryDelay":\s*"([\d.]+)s"/,
};

/** Errors are short. Only this many characters of a body are searched. */
const SEARCH_LIMIT = 16_384;

/** A gateway gave up on the model's server, which may have finished the work all the same. */
const GATEWAY_STATUSES = [502, 504, 520, 524];

const BUSY_STATUSES = [408, 409, 425, 429];

const words = z.object({ message: z.string() }).transform(({ message }) => message);
const errorField = z.object({ error: z.union([z.string(), words]) }).transform(({ error }) => error);
const errorMessage = z.union([
  errorField,
  z.object({ choices: z.tuple([errorField], z.unknown()) }).transform(({ choices }) => choices[0]),
  words,
]);

/** The server's own words for what went wrong. */
export function complaintIn(exchange: Exchange): string {
  const body = responseText(exchange);
  return excerpt(errorMessage.safeParse(parseJson(body)).data ?? body);
}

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
  if (status === 401 || WORDING.badKey.test(body)) return failure("auth", keyAdvice);
  if (status === 429 && WORDING.dailyQuota.test(body)) return failure("quota", "The day's quota is spent.");
  if (status >= 300 && status < 400) {
    const advice = `Redirects are not followed: make base_url lead to ${excerpt(headers.location ?? "it")}.`;
    return { ...failure("rejected", advice), anyPrompt: true };
  }
  if (BUSY_STATUSES.includes(status) || (status >= 500 && status !== 501)) {
    return { ...failure("transient"), retryAfterMs: delayAsked(headers, body) };
  }
  const countsAs = WORDING.filtered.test(body) ? "refusal" : WORDING.tooLong.test(body) ? "length" : undefined;
  // A 403 is a bad key at some servers, and one flagged prompt at others.
  return { ...failure("rejected", status === 403 && !countsAs ? keyAdvice : ""), countsAs };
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
 * Some servers reject a prompt that fits their context if `maxTokens` more would not, where others write until the
 * context is full. This finds the room that is left from the numbers in the message, whatever its words: in "the limit
 * is 8192, and you asked for 9000 (4904 in the prompt, 4096 in the reply)" it is 8192 - 4904.
 */
export function roomForReply(message: string, maxTokens: number): number | undefined {
  const numbers = unique((message.replace(/^HTTP \d+/, "").match(/\d+(,\d{3})*/g) ?? []).map(withoutCommas));
  if (!numbers.includes(maxTokens)) return undefined;
  const isTotal = (number: number): boolean => number !== 2 * maxTokens && numbers.includes(number - maxTokens);
  const sizes = numbers.filter((number) => !isTotal(number));
  const roomAfter = (prompts: number[]): number => {
    const rooms = sizes.flatMap((context) => prompts.map((prompt) => context - prompt));
    return Math.max(0, ...rooms.filter((tokens) => tokens < maxTokens));
  };
  const room = roomAfter(sizes.filter((size) => size !== maxTokens)) || roomAfter([maxTokens]);
  // Some versions of vLLM stop counting the prompt at the first token too many, so that figure says only that there is less room.
  return (room === maxTokens - 1 ? Math.floor(maxTokens * 0.75) : room) || undefined;
}

const withoutCommas = (digits: string): number => Number(digits.replaceAll(",", ""));
