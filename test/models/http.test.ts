import { describe, expect, it } from "vitest";
import { anthropicStandIn } from "../stand-ins/anthropic.js";
import { googleStandIn } from "../stand-ins/google.js";
import { openaiStandIn } from "../stand-ins/openai.js";
import { tgiStandIn } from "../stand-ins/tgi.js";
import { opened, REQUEST, serving, withEnv } from "./open.js";

const KEY = "secret/0123456789+abcdef";

describe.each([
  ["openai", openaiStandIn, { authorization: `Bearer ${KEY}` }],
  ["anthropic", anthropicStandIn, { authorization: `Bearer ${KEY}` }],
  ["google", googleStandIn, { "x-goog-api-key": KEY }],
  ["tgi", tgiStandIn, { authorization: `Bearer ${KEY}` }],
])("every HTTP provider: %s", (provider, standIn, keyHeaders) => {
  async function attemptWith(turn, more = {}) {
    const server = await serving(standIn(typeof turn === "function" ? turn : () => turn));
    const model = await opened({ provider, model: "m", base_url: server.url, ...more });
    return { ...(await model.call({ ...REQUEST, prompt: "naïve \u{1f600}\r\n" })), requests: server.requests };
  }
  const withKey = (turn, key = KEY) => {
    withEnv({ GATE: `${key}\n` });
    return attemptWith(turn, { api_key_env: "GATE" });
  };

  it("keeps the bytes that the server received and sent", async () => {
    const { exchange, reply, requests } = await attemptWith({ text: "int é;", usage: { input: 11, output: 5 } });
    expect(requests).toHaveLength(1);
    expect(exchange).toMatchObject({ request: requests[0].body, response: requests[0].response, status: 200 });
    expect(requests[0].body).toContain("naïve \u{1f600}\\r\\n");
    expect(reply).toMatchObject({ text: "int é;", stop: "end", usage: { input: 11, output: 5, thinking: 0 } });
  });

  it("sends a custom address no key, and lets no variable add a header or move the call", async () => {
    const elsewhere = await serving(standIn());
    const each = (names, value) => Object.fromEntries(names.split(" ").map((name) => [name, value]));
    withEnv({
      ...each("OPENAI_API_KEY ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN GEMINI_API_KEY OPENAI_ORG_ID", KEY),
      ...each("OPENAI_CUSTOM_HEADERS ANTHROPIC_CUSTOM_HEADERS", `x-gateway: ${KEY}`),
      ...each("OPENAI_BASE_URL ANTHROPIC_BASE_URL GOOGLE_GEMINI_BASE_URL GOOGLE_VERTEX_BASE_URL", elsewhere.url),
      GOOGLE_GENAI_USE_VERTEXAI: "true",
    });
    const { kind, requests } = await attemptWith("ok");
    expect(kind).toBe("reply");
    expect(JSON.stringify(requests)).not.toMatch(/secret|authorization|api-key/);
    expect(elsewhere.requests).toEqual([]);
  });

  it("sends the key that the plan names, and stores it nowhere even when the server echoes it", async () => {
    const body = `{"error": "${KEY} ${KEY.replace("/", "\\/")} ${encodeURIComponent(KEY)}"}`;
    const { requests, ...attempt } = await withKey({ status: 401, body, headers: { "x-request-id": KEY } });
    expect(requests[0].headers).toMatchObject(keyHeaders);
    expect(attempt.failure).toMatchObject({ cause: "auth", message: expect.stringContaining("Check the key in GATE") });
    expect(JSON.stringify(attempt)).not.toContain("0123456789");
    expect((await withKey(`key: ${KEY}`)).reply.text).toBe("key: [key removed]");
  });

  it("leaves a reply alone when the key is a placeholder that code may hold", async () => {
    expect((await withKey("int test;", "test")).reply.text).toBe("int test;");
  });

  it("does not follow a redirect", async () => {
    const elsewhere = await serving(standIn());
    const { failure } = await withKey({ status: 307, headers: { location: elsewhere.url }, body: "" });
    expect(failure).toMatchObject({ cause: "rejected", message: expect.stringContaining(elsewhere.url) });
    expect(elsewhere.requests).toEqual([]);
  });

  it.each([
    ["a page with status 200", { status: 200, body: "<html>Sign in</html>" }, "transient", true],
    ["other JSON with status 200", { status: 200, body: { error: { message: "upstream" } } }, "transient", true],
    ["a dropped connection", { drop: true }, "transient", true],
    ["a gateway's timeout", { status: 504, body: "<html>" }, "transient", true],
    ["an overloaded server", { status: 503, body: "" }, "transient", false],
    ["a wrong route", { status: 404, body: "" }, "rejected", false],
    ["a forbidden key or prompt", { status: 403, body: "" }, "rejected", false],
  ])("makes one request and reports %s", async (_, turn, cause, possiblyBilled) => {
    const { failure, requests } = await attemptWith(turn);
    expect(failure).toMatchObject({ cause, possiblyBilled });
    expect(requests).toHaveLength(1);
  });

  it("gives up at timeout_s", async () => {
    const { failure } = await attemptWith(() => new Promise(() => {}), { timeout_s: 0.05 });
    expect(failure).toMatchObject({ cause: "transient", message: expect.stringContaining("timeout_s") });
  });

  it("knows that a call which never connected was not billed", async () => {
    const server = await standIn();
    const model = await opened({ provider, model: "m", base_url: server.url });
    await server.close();
    expect((await model.call(REQUEST)).failure).toMatchObject({ cause: "transient", possiblyBilled: false });
  });
});

describe("any response", () => {
  async function attemptWith(turn) {
    const { url } = await serving(openaiStandIn(() => turn));
    return (await opened({ provider: "openai", model: "m", base_url: url })).call(REQUEST);
  }

  it.each([
    [{ "retry-after": "2" }, 2000],
    [{ "retry-after": "9", "retry-after-ms": "150" }, 150],
    [{ "retry-after": "Thu, 01 Jan 2015 00:00:00 GMT" }, 0],
    [{ "retry-after": "soon" }, undefined],
    [{}, undefined],
  ])("reads the wait in %j as %s ms", async (headers, wait) => {
    expect((await attemptWith({ status: 429, headers, body: "" })).failure.retryAfterMs).toBe(wait);
  });

  it("is kept as base64 when it is not UTF-8, and its control characters stay out of the message", async () => {
    const { exchange, failure } = await attemptWith({ status: 500, body: Buffer.from([0xff, 0x1b, 0x41]) });
    expect(exchange).toMatchObject({ responseBase64: "/xtB" });
    expect(failure.message).toBe("HTTP 500: \ufffd A");
  });

  it("is refused past 32 MiB", async () => {
    const { failure } = await attemptWith({ status: 200, body: Buffer.alloc(33 << 20) });
    expect(failure).toMatchObject({ cause: "rejected", message: expect.stringContaining("32 MiB") });
  });
});

describe("a missing key", () => {
  it.each([
    ["anthropic", "ANTHROPIC_API_KEY"],
    ["google", "GEMINI_API_KEY"],
    ["openai", "OPENAI_API_KEY"],
  ])("stops %s before any call, and names its variable", async (provider, variable) => {
    withEnv({ [variable]: " ", GOOGLE_API_KEY: undefined });
    await expect(opened({ provider, model: "m" })).rejects.toThrow(`export ${variable}=`);
  });
});
