import { rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../../src/base/errors.js";
import { silent } from "../../../src/base/progress.js";
import { planConversion } from "../../../src/models/local/convert.js";
import { listTensors } from "../../../src/models/local/safetensors.js";
import { findSource } from "../../../src/models/local/source.js";
import { scratch } from "../../memfloor.js";
import { tinyLlama } from "../../stand-ins/tiny-llama.js";

const plan = async (folder) => planConversion(await findSource({ model: folder }, ".", silent));
const convert = async (folder) => (await plan(folder)).write(join(folder, "out.gguf"), silent);

describe("the converter", () => {
  it.each([
    [{ config: { model_type: "qwen2" } }, /model_type in .*config.json is "qwen2"/],
    [{ config: { rope_scaling: { rope_type: "llama3", factor: 8 } } }, /rope_scaling.rope_type .* is "llama3"/],
    [{ config: { attention_bias: true } }, /attention_bias/],
    [{ config: { quantization_config: { bits: 4 } } }, /quantization_config/],
    [{ config: { num_hidden_layers: 1 } }, /a weight that Llama has not/],
    [{ config: { tie_word_embeddings: false } }, /lm_head is missing/],
    [{ config: { intermediate_size: 128 } }, /has not the shape/],
    [{ config: { vocab_size: 100 } }, /more tokens than/],
    [{ tokenizer: { pre_tokenizer: { type: "Metaspace" } } }, /pre_tokenizer/],
    [{ tokenizer: { pre_tokenizer: { type: "Digits", individual_digits: true } } }, /pre-tokenizer is none of/],
    [{ tokenizer: { normalizer: { type: "NFC" } } }, /normalizer/],
    [{ tokenizerConfig: { eos_token: "<end>" } }, /<end> is not in its vocabulary/],
  ])("refuses %j and names llama.cpp's own converter", async (changes, reason) => {
    const { message } = await convert(tinyLlama(scratch(), "smollm", changes)).catch((error) => error);
    expect(message).toMatch(reason);
    expect(message).toContain("convert_hf_to_gguf.py");
  });

  it("says so when the weights are missing, cut short, or a git-lfs pointer", async () => {
    const folder = tinyLlama(scratch());
    const weights = join(folder, "model.safetensors");
    truncateSync(weights, 100_000);
    await expect(convert(folder)).rejects.toThrow("not a whole safetensors file");
    writeFileSync(weights, "version https://git-lfs.github.com/spec/v1\n");
    await expect(convert(folder)).rejects.toThrow("git lfs pull");
    rmSync(weights);
    await expect(convert(folder)).rejects.toThrow("has no model.safetensors");
  });

  it("answers any header that is not a table of tensors with a message", async () => {
    const path = join(scratch(), "model.safetensors");
    const property = fc.asyncProperty(fc.json(), fc.nat(3), async (json, slip) => {
      const length = BigUint64Array.of(BigInt(Buffer.byteLength(json) + slip));
      writeFileSync(path, Buffer.concat([Buffer.from(length.buffer), Buffer.from(json)]));
      const result = await listTensors(path).catch((error) => error);
      expect(result instanceof InputError || result.size === 0).toBe(true);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("caches by content: the folder's place does not matter, and a changed template or weight does", async () => {
    const digest = async (folder) => (await plan(folder)).digest;
    const folder = tinyLlama(scratch());
    const first = await digest(folder);
    expect(await digest(tinyLlama(scratch()))).toBe(first);
    expect(await digest(tinyLlama(scratch(), "smollm", { tokenizerConfig: { chat_template: "x" } }))).not.toBe(first);
    writeFileSync(join(folder, "model.safetensors"), " ", { flag: "a" });
    expect(await digest(folder)).not.toBe(first);
  });
});
