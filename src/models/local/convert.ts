import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import * as z from "zod";
import { unique } from "../../base/collections.js";
import { sha256 } from "../../base/digest.js";
import type { Progress } from "../../base/progress.js";
import { MEBIBYTE, readText } from "../../base/text.js";
import { readSettings, unconvertible } from "./convertible.js";
import { ggufBytes, tensorBytes } from "./gguf.js";
import { llamaMetadata, llamaTensors, readLlamaConfig } from "./llama.js";
import { listTensors } from "./safetensors.js";
import type { ModelSource, SourceFile } from "./source.js";
import { readVocabulary } from "./vocabulary.js";

/** Raise this whenever the converter's output changes, so that no cached file is taken for the new one. */
const CONVERTER = 1;

/** A model that has been found convertible, as far as that can be told without downloading its weights. */
export interface Conversion {
  /** Covers everything that goes into the GGUF file. */
  digest: string;
  hasChatTemplate: boolean;
  write(path: string, progress: Progress): Promise<void>;
}

const shardIndex = z.object({ weight_map: z.record(z.string(), z.string().regex(/^[^/\\]+\.safetensors$/)) });

async function required(source: ModelSource, name: string): Promise<SourceFile> {
  const file = await source.find(name);
  if (!file) throw unconvertible(`${source.name} has no ${name}`);
  return file;
}

async function weightFiles(source: ModelSource): Promise<SourceFile[]> {
  const index = await source.find("model.safetensors.index.json");
  const names = index ? Object.values(readSettings(await index.path(), shardIndex).weight_map) : ["model.safetensors"];
  return Promise.all(
    unique(names)
      .sort()
      .map((name) => required(source, name)),
  );
}

/** Llama-architecture safetensors with a byte-level BPE tokenizer, to GGUF. No weight changes its value. */
export async function planConversion(source: ModelSource): Promise<Conversion> {
  const pathOf = async (name: string): Promise<string> => (await required(source, name)).path();
  const config = readLlamaConfig(await pathOf("config.json"));
  const paths = { tokenizer: await pathOf("tokenizer.json"), config: await pathOf("tokenizer_config.json") };
  const vocabulary = readVocabulary(paths, config.vocab_size);
  const templateFile = await source.find("chat_template.jinja");
  const template = templateFile ? readText(await templateFile.path(), MEBIBYTE) : vocabulary.chatTemplate;
  const metadata = { ...llamaMetadata(config), ...vocabulary.metadata };
  if (template) metadata["tokenizer.chat_template"] = { string: template };
  const weights = await weightFiles(source);
  const checksums = await Promise.all(weights.map((file) => file.checksum()));

  return {
    digest: sha256(JSON.stringify([CONVERTER, metadata, config.tie_word_embeddings, checksums])),
    hasChatTemplate: Boolean(template),
    async write(path, progress) {
      const stored = [];
      for (const file of weights) stored.push(...(await listTensors(await file.path())));
      const tensors = llamaTensors(config, new Map(stored));
      const total = Math.ceil(tensors.reduce((sum, tensor) => sum + tensorBytes(tensor), 0) / MEBIBYTE);
      const label = `Converting ${source.name}`;
      async function* counted(): AsyncGenerator<Buffer> {
        let done = 0;
        for await (const bytes of ggufBytes(metadata, tensors)) {
          done += bytes.length;
          progress.advance(label, Math.min(total - 1, Math.floor(done / MEBIBYTE)), total, "MiB");
          yield bytes;
        }
      }
      await pipeline(counted(), createWriteStream(path, { highWaterMark: 4 * MEBIBYTE }));
      progress.advance(label, total, total, "MiB");
    },
  };
}
