import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { onPath } from "../../../src/base/on-path.js";
import { scratch } from "../../memfloor.js";
import { missing } from "../../outside.js";
import { standIn } from "../../stand-ins/server.js";
import { tinyLlama } from "../../stand-ins/tiny-llama.js";
import { opened, REQUEST, serving, withEnv } from "../open.js";

const transformers = JSON.parse(readFileSync("test/fixtures/models/transformers.json", "utf8"));
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

async function served(settings) {
  const placeholder = await standIn();
  await placeholder.close();
  const port = Number(new URL(placeholder.url).port);
  const model = await opened({ provider: "local", port, context: 256, concurrency: 2, max_tokens: 8, ...settings });
  return { model, url: placeholder.url };
}

describe.skipIf(missing("llama-server", onPath("llama-server")))("a real llama-server", () => {
  let cache;
  beforeEach(() => {
    cache = scratch();
    withEnv({ MEMFLOOR_CACHE: cache, LLAMA_ARG_THREADS: "1", OMP_NUM_THREADS: "1" });
  });

  it.each(Object.entries(transformers.answers))(
    "gives a converted %s model the tokens and the greedy continuation that Transformers does",
    async (family, { ids, continuation }) => {
      const { prompt, newTokens } = transformers;
      const { model, url } = await served({
        model: tinyLlama(scratch(), family),
        api: "completions",
        max_tokens: newTokens,
      });
      const body = JSON.stringify({ content: prompt, add_special: true });
      expect((await (await fetch(`${url}/tokenize`, { method: "POST", body })).json()).tokens).toEqual(ids);
      const usage = { input: ids.length, output: newTokens };
      expect((await model.call({ ...REQUEST, prompt })).reply).toMatchObject({
        text: continuation,
        stop: "length",
        usage,
      });
    },
  );

  it("answers the OpenAI and the Anthropic SDK alike, and both read an overlong prompt as cut off", async () => {
    const { model: local, url } = await served({ model: tinyLlama(scratch()) });
    const settings = { model: "tiny", max_tokens: 8, temperature: 0 };
    const { text } = (await local.call(REQUEST)).reply;
    expect(text).toMatch(/^[A-Za-z]{8,}$/);
    for (const [provider, base_url, stopReason] of [
      ["openai", `${url}/v1`, "length"],
      ["anthropic", url, "max_tokens"],
    ]) {
      const model = await opened({ provider, base_url, ...settings });
      expect((await model.call(REQUEST)).reply).toMatchObject({
        text,
        stop: "length",
        stopReason,
        usage: { output: 8 },
      });
      const overlong = await model.call({ ...REQUEST, prompt: "x".repeat(300) });
      expect(overlong.reply).toMatchObject({ text: "", stop: "length", stopReason: "prompt_too_long" });
    }
  });

  it("gives each call in flight the whole context, and samples by the request's seed", async () => {
    withEnv({ LLAMA_ARG_API_PREFIX: "/moved" });
    const { model } = await served({ model: tinyLlama(scratch()), temperature: 0.5 });
    const attempts = await Promise.all(
      [1, 1, 2].map((seed) => model.call({ ...REQUEST, prompt: "x".repeat(200), seed })),
    );
    const [first, again, other] = attempts.map(({ reply }) => reply);
    expect(first.usage).toMatchObject({ input: 217, output: 8 });
    expect(again.text).toBe(first.text);
    expect(other.text).not.toBe(first.text);
  });

  it("gives a reply, not a failure that would recur, when the model writes bytes that are not UTF-8", async () => {
    const { model } = await served({ model: tinyLlama(scratch()), temperature: 50, max_tokens: 12 });
    const attempts = await Promise.all([1, 2, 3, 4].map((seed) => model.call({ ...REQUEST, seed })));
    expect(attempts.map(({ kind }) => kind)).toEqual(["reply", "reply", "reply", "reply"]);
    expect(attempts.map(({ reply }) => reply.text).join("")).toContain("\ufffd");
  });

  it("runs a quantized hub model, then its GGUF file, and records them without a path", async () => {
    const folder = tinyLlama(scratch(), "deepseek-coder");
    const commit = "c".repeat(40);
    const hub = await serving(
      standIn(({ path }) => {
        const file = join(folder, path.split("/").at(-1));
        if (!existsSync(file)) return undefined;
        const body = readFileSync(file);
        return { body, headers: { "x-repo-commit": commit, etag: sha256(body), "content-length": body.length } };
      }),
    );
    withEnv({ HF_ENDPOINT: hub.url });
    const spec = { model: "owner/tiny", quantization: "q8_0" };
    const { model } = await served(spec);
    const ggufs = readdirSync(cache, { recursive: true }).filter((name) => name.endsWith(".gguf"));
    expect(ggufs).toEqual([expect.stringMatching(/Q8_0.gguf$/)]);
    const gguf = join(cache, ggufs[0]);
    const gguf_sha256 = sha256(readFileSync(gguf));
    expect(model.facts).toEqual({ server: expect.stringMatching(/^llama-server b\d/), revision: commit, gguf_sha256 });

    const asked = hub.requests.length;
    expect((await served(spec)).model.facts).toEqual(model.facts);
    expect(hub.requests).toHaveLength(asked);

    const direct = (await served({ model: gguf })).model;
    const attempt = await direct.call(REQUEST);
    expect(attempt.reply).toMatchObject({ model: "Q8_0.gguf", text: (await model.call(REQUEST)).reply.text });
    expect(JSON.stringify([attempt, direct.facts])).not.toContain(cache);
  });

  it("is not asked to chat with a model that has no chat template", async () => {
    const model = tinyLlama(scratch(), "smollm", { tokenizerConfig: { chat_template: null } });
    await expect(served({ model })).rejects.toThrow("Set api: completions");
  });
});
