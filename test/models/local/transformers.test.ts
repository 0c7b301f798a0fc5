import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { onPath } from "../../../src/base/on-path.js";
import { scratch } from "../../memfloor.js";
import { missing } from "../../outside.js";
import { tinyLlama } from "../../stand-ins/tiny-llama.js";
import { opened, REQUEST, withEnv } from "../open.js";

const { prompt, newTokens, ids, continuation } = JSON.parse(readFileSync("test/fixtures/models/transformers.json"));

async function served(settings, generationConfig) {
  withEnv({ OMP_NUM_THREADS: "1", HF_HUB_OFFLINE: "1" });
  const folder = tinyLlama(join(scratch(), "tiny"), { "generation_config.json": generationConfig });
  return { folder, model: await opened({ provider: "local", model: folder, max_tokens: newTokens, ...settings }) };
}

describe.skipIf(missing("transformers serve", onPath("transformers")))("a real transformers serve", () => {
  it("continues a raw prompt greedily up to a stop string, whatever the model's own settings say", async () => {
    const stop = continuation.slice(5, 8);
    const own = { do_sample: true, temperature: 9, repetition_penalty: 9 };
    const { folder, model } = await served({ api: "completions", stop: [stop] }, own);
    const attempt = await model.call({ ...REQUEST, prompt });
    const text = continuation.slice(0, continuation.indexOf(stop));
    expect(attempt.reply).toMatchObject({ text, stop: "end", usage: { input: ids.length } });
    expect(model.facts).toMatchObject({ server: expect.stringMatching(/^transformers \d+\.\d+\.\d+$/) });
    expect(JSON.stringify(attempt)).not.toContain(dirname(folder));
  });

  it("samples by each request's seed when the plan gives a temperature, also for calls made at once", async () => {
    const { model } = await served({ temperature: 1 }, { top_k: 1 });
    const attempts = await Promise.all([1, 2, 1].map((seed) => model.call({ ...REQUEST, seed })));
    const [first, other, again] = attempts.map(({ reply }) => reply.text);
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });
});
