import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { batchRequestLine, readBatchOutputLine } from "../../src/models/clients/openai-batch-file.js";
import { modelSpec } from "../../src/models/model-spec.js";
import { anthropicError, anthropicStandIn } from "../stand-ins/anthropic.js";
import { googleError, googleStandIn } from "../stand-ins/google.js";
import { completion } from "../stand-ins/openai.js";
import { opened, REQUEST, serving, withEnv } from "./open.js";

const requests = new Map(["a", "b", "c"].map((id) => [id, { ...REQUEST, prompt: `prompt ${id}` }]));

async function submitted(provider, starting, settings = {}) {
  const server = await serving(starting);
  const { batches } = await opened({ provider, model: "m", base_url: server.url, batch: true, ...settings });
  const { id } = await batches.submit(requests);
  return { server, batches, collect: () => batches.collect(id, requests) };
}

describe.each([
  ["anthropic", anthropicStandIn, anthropicError(529, "overloaded_error", "Overloaded")],
  ["google", googleStandIn, googleError(503, "UNAVAILABLE", "Overloaded")],
])("a batch of %s", (provider, standIn, overloaded) => {
  const script = ({ prompt }) => (prompt === "prompt b" ? overloaded : `reply to ${prompt}`);

  it("is pending, then gives each request its own result whatever their order", async () => {
    const { collect } = await submitted(provider, standIn(script, { polls: 1 }));
    expect(await collect()).toEqual({ kind: "pending" });
    expect(Object.fromEntries((await collect()).attempts)).toMatchObject({
      a: { reply: { text: "reply to prompt a", model: "m-served", usage: { input: 100, output: 20 } } },
      b: { failure: { cause: "transient", message: expect.stringContaining("Overloaded"), possiblyBilled: false } },
      c: { reply: { text: "reply to prompt c" } },
    });
  });

  it("keeps each request's own bytes, and collects without submitting anything", async () => {
    const { server, collect } = await submitted(provider, standIn(script));
    const { exchange } = (await collect()).attempts.get("c");
    expect(exchange.request).toContain("prompt c");
    expect(server.requests[0].body).toContain(exchange.request);
    expect(exchange.response).toContain("reply to prompt c");
    expect(server.requests.at(-1).response).toContain(exchange.response);
    expect(server.requests.filter(({ method }) => method === "POST")).toHaveLength(1);
  });

  it("that the vendor does not know is a failure, not an exception", async () => {
    const { batches } = await submitted(provider, standIn());
    expect(await batches.collect("batches/unknown", requests)).toMatchObject({ failure: { cause: "rejected" } });
  });
});

describe("an Anthropic batch", () => {
  it("is submitted once, and counts as possibly billed, when the connection drops", async () => {
    const server = await serving(anthropicStandIn(undefined, { intercept: () => ({ drop: true }) }));
    const { batches } = await opened({ provider: "anthropic", model: "m", base_url: server.url, batch: true });
    expect(await batches.submit(requests)).toMatchObject({ failure: { possiblyBilled: true } });
    expect(server.requests).toHaveLength(1);
  });

  it("never visits a results_url on another origin", async () => {
    withEnv({ GATE: "0123456789abcdef" });
    const elsewhere = await serving(anthropicStandIn());
    const standIn = anthropicStandIn(undefined, { resultsUrl: `${elsewhere.url}/results` });
    const { collect } = await submitted("anthropic", standIn, { api_key_env: "GATE", temperature: 0 });
    expect([...(await collect()).attempts.values()].map(({ kind }) => kind)).toEqual(["reply", "reply", "reply"]);
    expect(elsewhere.requests).toEqual([]);
  });

  it("with cut-off results is to be fetched again, so that no paid request is sent twice", async () => {
    const results = (lines) => [lines[0], lines[1].slice(0, 40)];
    const { collect } = await submitted("anthropic", anthropicStandIn(undefined, { results }));
    expect(await collect()).toMatchObject({
      failure: { cause: "transient", message: expect.stringContaining("1 of 3") },
    });
  });

  it("gives an expired request back unbilled", async () => {
    const { collect } = await submitted(
      "anthropic",
      anthropicStandIn(() => ({ drop: true })),
    );
    expect((await collect()).attempts.get("a").failure).toMatchObject({ cause: "transient", possiblyBilled: false });
  });
});

describe("a Gemini batch", () => {
  it.each([
    [{ state: "EXPIRED" }, { cause: "transient", possiblyBilled: false }],
    [{ state: "CANCELLED" }, { cause: "transient", possiblyBilled: true }],
    [{ state: "FAILED", error: { code: 3, message: "prompt is too long" } }, { cause: "rejected" }],
  ])("that ends as %j fails every request", async (ending, failure) => {
    const { collect } = await submitted("google", googleStandIn(undefined, ending));
    expect([...(await collect()).attempts.values()]).toMatchObject([{ failure }, { failure }, { failure }]);
  });
});

describe("an OpenAI batch file", () => {
  const spec = modelSpec.parse({ provider: "local", model: "owner/name", server: "vllm", max_tokens: 9 });
  const read = (line) =>
    readBatchOutputLine(spec, JSON.stringify({ id: "vllm-1", custom_id: "c", ...line }), "out.jsonl:3");

  it("has one documented request on each line", () => {
    const messages = [{ role: "user", content: REQUEST.prompt }];
    expect(JSON.parse(batchRequestLine(spec, "c", REQUEST))).toEqual({
      custom_id: "c",
      method: "POST",
      url: "/v1/chat/completions",
      body: {
        model: "owner/name",
        messages,
        max_tokens: 9,
        temperature: 0,
        seed: 7,
        top_p: 1,
        top_k: -1,
        min_p: 0,
        repetition_penalty: 1,
      },
    });
  });

  it("names the limit as OpenAI's own reasoning models need it", () => {
    const { body } = JSON.parse(batchRequestLine(modelSpec.parse({ provider: "openai", model: "m" }), "c", REQUEST));
    expect(body).toMatchObject({ max_completion_tokens: 4096 });
    expect(body).not.toHaveProperty("max_tokens");
  });

  it("carries any text out and back on one line", () => {
    const property = fc.property(fc.string({ unit: "binary" }), (prompt) => {
      const line = batchRequestLine(spec, "c", { ...REQUEST, prompt });
      const { body } = JSON.parse(line);
      const response = {
        status_code: 200,
        body: completion(body, { text: body.messages[0].content, usage: { input: 1, output: 1 } }),
      };
      expect(line).not.toMatch(/[\r\n]/);
      expect(read({ response, error: null })).toMatchObject({ customId: "c", attempt: { reply: { text: prompt } } });
    });
    fc.assert(property, { seed: 1 });
  });

  const overflow = { error: { message: "This model's maximum context length is 8192 tokens.", code: 400 } };
  it.each([
    [{ response: { status_code: 400, body: null }, error: overflow }, { failure: { countsAs: "length" } }],
    [{ response: { status_code: 400 }, error: "URL was not supported" }, { failure: { cause: "rejected" } }],
    [{ response: null, error: { code: "batch_expired", message: "Expired." } }, { failure: { cause: "transient" } }],
    [{ response: { status_code: 200, body: null }, error: null }, { failure: { cause: "transient" } }],
  ])("reads the error in %j", (line, attempt) => expect(read(line).attempt).toMatchObject(attempt));

  it("refuses a line of requests given as output, and says where it is", () => {
    expect(() => readBatchOutputLine(spec, batchRequestLine(spec, "c", REQUEST), "out.jsonl:3")).toThrow(
      /^out.jsonl:3 is not/,
    );
  });
});
