import { describe, expect, it } from "vitest";
import { chatBody } from "../../src/models/clients/openai.js";
import { parsePlan } from "../../src/plan/read.js";
import { anthropicError, anthropicStandIn } from "../stand-ins/anthropic.js";
import { googleError, googleQuota, googleStandIn } from "../stand-ins/google.js";
import { openaiError, openaiStandIn } from "../stand-ins/openai.js";
import { tgiInvalid, tgiStandIn } from "../stand-ins/tgi.js";
import { opened, REQUEST, serving, withEnv } from "./open.js";

const schema = { type: "object", properties: { score: { enum: [1, 2] } } };
const messages = [{ role: "user", content: REQUEST.prompt }];
const reply = (fields) => ({ kind: "reply", reply: fields });
const failure = (cause, more) => ({ kind: "failure", failure: { cause, ...more } });
const tooLong = failure("rejected", { countsAs: "length" });

const caller =
  (provider, standIn) =>
  async (turn, settings = {}, request = {}) => {
    const server = await serving(standIn(() => turn));
    const model = await opened({ provider, model: "m", base_url: server.url, ...settings });
    const attempt = await model.call({ ...REQUEST, ...request });
    expect(server.requests).toHaveLength(1);
    return { ...attempt, sent: server.requests[0] };
  };

describe("openai", () => {
  const call = caller("openai", openaiStandIn);

  it("sends a chat message with the plan's settings and no others", async () => {
    const { sent } = await call("ok", { temperature: 0, stop: ["</s>"] }, { schema });
    const response_format = { type: "json_schema", json_schema: { name: "reply", strict: true, schema } };
    const settings = { max_tokens: 4096, temperature: 0, stop: ["</s>"], seed: 7 };
    expect(sent.json).toEqual({ model: "m", messages, ...settings, response_format });
  });

  it("sends a reasoning effort, and adds, renames and removes the fields of a plan's extra_body", async () => {
    const extra =
      "{ seed: null, top_k: 5, max_tokens: null, max_completion_tokens: 4096, response_format: { json_schema: null } }";
    const { refiners } = parsePlan(`
      title: t
      tiers: { T1: { levels: O0 } }
      refiners: { a: { provider: openai, model: m, effort: low, top_p: null, extra_body: ${extra} } }
      runs: { floor: { refiners: a, tiers: T1 } }`);
    expect((await call("ok", refiners.a, { schema })).sent.json).toEqual({
      model: "m",
      messages,
      reasoning_effort: "low",
      top_k: 5,
      max_completion_tokens: 4096,
      response_format: { type: "json_schema" },
    });
  });

  it.each([
    ["https://mine.cognitiveservices.azure.com/openai/v1", "gpt-5", "max_completion_tokens"],
    ["https://mine.services.ai.azure.com/openai/v1", "Mistral-large", "max_tokens"],
    ["https://eu.api.openai.com/v1", "m", "max_completion_tokens"],
  ])("writes the limit for %s and %s as %s", (base_url, model, field) => {
    expect(chatBody({ provider: "openai", base_url, model, max_tokens: 9 }, REQUEST)[field]).toBe(9);
  });

  it.each([
    [
      "This model's maximum context length is 8192 tokens. However, you requested 9000 tokens (4904 in the messages, 4096 in the completion).",
      3288,
    ],
    [
      "This model's maximum context length is 4096 tokens. However, you requested 4300 tokens (204 in the messages, 4096 in the completion).",
      3892,
    ],
    ["`inputs` tokens + `max_new_tokens` must be <= 8192. Given: 4904 `inputs` tokens and 4096 `max_new_tokens`", 3288],
    ["This model's maximum context length is 8192 tokens, and your prompt has 9000.", undefined],
  ])("finds in %j room for %s tokens", async (message, room) => {
    expect((await call(openaiError(400, message))).failure.room).toBe(room);
  });

  it("sends a raw prompt to the completions route, with a seed that fits 31 bits", async () => {
    const { sent, reply } = await call(" x;", { api: "completions" }, { seed: 2 ** 32 - 1 });
    expect(sent.path).toBe("/v1/completions");
    expect(sent.json).toEqual({ model: "m", prompt: REQUEST.prompt, max_tokens: 4096, seed: 2 ** 31 - 1 });
    expect(reply).toMatchObject({ text: " x;", model: "m-served" });
  });

  const usage = { input: 3, output: 50, thinking: 50 };
  const context = (size) =>
    openaiError(400, `This model's maximum context length is ${size} tokens. However, you requested more.`);
  it.each([
    ["a budget spent on reasoning", { text: null, stop: "length", usage }, reply({ text: "", stop: "length", usage })],
    ["a refusal", { text: null, refusal: "No." }, reply({ text: "No.", stop: "refusal" })],
    ["a filtered reply", { text: "", stop: "content_filter" }, reply({ stop: "refusal" })],
    [
      "a filtered prompt",
      openaiError(400, "Filtered.", "content_filter"),
      failure("rejected", { countsAs: "refusal" }),
    ],
    ["a reply with no counts", { text: "x", usage: undefined }, reply({ text: "x", usage: null })],
    ["a prompt past the context", context(8192), tooLong],
    ["a generation that the server aborted", { text: "int", stop: "abort" }, failure("transient")],
    ["no credit", openaiError(429, "You exceeded your current quota.", "insufficient_quota"), failure("quota")],
    ["a daily limit", openaiError(429, "Rate limit reached on requests per day (RPD)."), failure("quota")],
    ["a rate limit", openaiError(429, "Rate limit reached on tokens per min (TPM)."), failure("transient")],
  ])("reads %s", async (_, turn, expected) => expect(await call(turn)).toMatchObject(expected));
});

describe("anthropic", () => {
  const call = caller("anthropic", anthropicStandIn);

  it("sends the paper's refiner settings under the current API version, however large max_tokens is", async () => {
    const settings = { model: "claude-sonnet-5", max_tokens: 64_000 };
    const { sent, exchange } = await call("ok", { ...settings, thinking: "disabled" });
    expect(sent.json).toEqual({ ...settings, messages, thinking: { type: "disabled" } });
    expect(exchange.headers).toEqual({ "anthropic-version": "2026-10-21", "request-id": "req_1" });
  });

  it("sends a judge's temperature under the API version that takes one, and records that version", async () => {
    withEnv({ GATE: "0123456789abcdef", ANTHROPIC_CUSTOM_HEADERS: "anthropic-version: 2026-10-21" });
    const settings = { model: "claude-haiku-4-5", temperature: 0, api_key_env: "GATE" };
    const { kind, sent, exchange } = await call("{}", settings, { schema });
    expect(kind).toBe("reply");
    expect(sent.json).toMatchObject({ temperature: 0, output_config: { format: { type: "json_schema", schema } } });
    expect(sent.headers).toMatchObject({ "anthropic-version": "2023-06-01", "x-api-key": "0123456789abcdef" });
    expect(exchange.headers["anthropic-version"]).toBe("2023-06-01");
  });

  it("sends an effort beside a schema", async () => {
    const { sent } = await call("{}", { effort: "low" }, { schema });
    expect(sent.json.output_config).toEqual({ effort: "low", format: { type: "json_schema", schema } });
  });

  const invalid = (message) => anthropicError(400, "invalid_request_error", message);
  it.each([
    [
      "the text apart from the thinking, and cached tokens as input",
      { text: "final", thinking: "draft", usage: { input: 5, cached: 7, output: 30, thinking: 25 } },
      reply({ text: "final", model: "m-served", usage: { input: 12, output: 30, thinking: 25 } }),
    ],
    ["a cut-off reply", { text: "int", stop: "max_tokens" }, reply({ stop: "length", stopReason: "max_tokens" })],
    ["a full context", { text: "int", stop: "model_context_window_exceeded" }, reply({ stop: "length" })],
    ["a refusal", { stop: "refusal" }, reply({ text: "", stop: "refusal" })],
    ["a long prompt", invalid("prompt is too long: 210000 tokens > 200000 maximum"), tooLong],
    ["no credit", invalid("Your credit balance is too low to access the Anthropic API."), failure("quota")],
    [
      "overload",
      anthropicError(529, "overloaded_error", "Overloaded"),
      failure("transient", { possiblyBilled: false }),
    ],
    [
      "an unknown model",
      anthropicError(404, "not_found_error", "model: m"),
      failure("rejected", { message: "HTTP 404: model: m" }),
    ],
  ])("reads %s", async (_, turn, expected) => expect(await call(turn)).toMatchObject(expected));
});

describe("google", () => {
  const call = caller("google", googleStandIn);

  it("sends the paper's settings to the v1beta route", async () => {
    const { sent } = await call("ok", { model: "gemini-3.6-flash", thinking: "minimal" }, { schema });
    expect(sent.path).toBe("/v1beta/models/gemini-3.6-flash:generateContent");
    expect(sent.json).toEqual({
      contents: [{ role: "user", parts: [{ text: REQUEST.prompt }] }],
      generationConfig: {
        maxOutputTokens: 4096,
        seed: 7,
        thinkingConfig: { thinkingLevel: "MINIMAL" },
        responseMimeType: "application/json",
        responseJsonSchema: schema,
      },
    });
  });

  const [perMinute, perDay] = ["Minute", "Day"].map((span) => `GenerateRequestsPer${span}PerProjectPerModel-FreeTier`);
  const usage = { input: 5, output: 30, thinking: 25 };
  it.each([
    [
      "thoughts as output, apart from the text",
      { text: "final", thinking: "draft", usage },
      reply({ text: "final", model: "m-served", usage }),
    ],
    ["an empty cut-off reply", { stop: "MAX_TOKENS" }, reply({ text: "", stop: "length" })],
    ["a continuation without asking for the rest", { text: "int", stop: "CONTINUATION" }, reply({ stop: "length" })],
    ["a recitation", { stop: "RECITATION" }, reply({ stop: "refusal", stopReason: "RECITATION" })],
    ["a blocked prompt", { blocked: "SAFETY" }, reply({ text: "", stop: "refusal", stopReason: "SAFETY" })],
    ["a quota per minute", googleQuota([perMinute], "7.5s"), failure("transient", { retryAfterMs: 7500 })],
    ["a quota per day beside it", googleQuota([perMinute, perDay], "7s"), failure("quota")],
    [
      "a bad key",
      googleError(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."),
      failure("auth"),
    ],
    [
      "a long prompt",
      googleError(
        400,
        "INVALID_ARGUMENT",
        "The input token count (2000000) exceeds the maximum number of tokens allowed (1048576).",
      ),
      tooLong,
    ],
  ])("reads %s", async (_, turn, expected) => expect(await call(turn)).toMatchObject(expected));
});

describe("tgi", () => {
  const call = caller("tgi", tgiStandIn);
  const always = { max_new_tokens: 4096, details: true, return_full_text: false };

  it("asks for greedy decoding by leaving the temperature out", async () => {
    expect((await call("ok")).sent.json).toEqual({
      inputs: REQUEST.prompt,
      parameters: { ...always, do_sample: false },
    });
  });

  it("samples with the request's seed, and leaves out a top_p of 1", async () => {
    const { sent } = await call("ok", { temperature: 0.7, top_p: 1 });
    expect(sent.json.parameters).toEqual({ ...always, do_sample: true, temperature: 0.7, seed: 7 });
  });

  it.each([
    [
      "the text before a stop string",
      { text: "int x;</s>", stop: "stop_sequence" },
      reply({ text: "int x;", stop: "end" }),
    ],
    ["a cut-off reply", { text: "int", stop: "length" }, reply({ stop: "length" })],
    ["a long prompt", tgiInvalid("`inputs` must have less than 1024 tokens. Given: 2000"), tooLong],
    [
      "an outage as a failure, never as empty text",
      { status: 429, body: { error: "Model is overloaded" } },
      failure("transient"),
    ],
  ])("reads %s", async (_, turn, expected) => expect(await call(turn, { stop: ["</s>"] })).toMatchObject(expected));
});
