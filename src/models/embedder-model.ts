import { availableParallelism } from "node:os";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { groupBy, present, range } from "../base/collections.js";
import type { Progress } from "../base/progress.js";
import { EMBEDDER_FILES, readEmbedderFile } from "./embedder-files.js";
import { VECTOR_LENGTH } from "./embedder-store.js";

/** Where sentence-transformers cuts a text for this model, counting the two marks around it. */
const MAX_TOKENS = 256;
const BATCH_TOKENS = 512;
const MAX_THREADS = 8;

interface Encoder {
  encode(text: string): { ids: number[] };
}

interface Encoded {
  text: string;
  ids: number[];
}

async function loadEncoder(progress: Progress): Promise<Encoder> {
  const tokenizer = await readEmbedderFile(EMBEDDER_FILES.tokenizer, progress);
  const config = await readEmbedderFile(EMBEDDER_FILES.tokenizerConfig, progress);
  return new Tokenizer(JSON.parse(tokenizer.toString()), JSON.parse(config.toString()));
}

async function loadSession(progress: Progress): Promise<InferenceSession> {
  // Threads inherit Node's flags, and cannot start under this one.
  const threadless = process.execArgv.some((flag) => flag.startsWith("--input-type"));
  env.wasm.numThreads ??= threadless ? 1 : Math.min(availableParallelism(), MAX_THREADS);
  return InferenceSession.create(await readEmbedderFile(EMBEDDER_FILES.weights, progress));
}

function encode(encoder: Encoder, text: string): Encoded {
  const { ids } = encoder.encode(text);
  // The closing mark stays.
  ids.splice(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
  return { text, ids };
}

/** Texts of one length share a batch. With no padding, a text's arithmetic is the same in any company. */
function batchesOf(texts: Encoded[]): Encoded[][] {
  return [...groupBy(texts, ({ ids }) => ids.length)].flatMap(([length, group]) => {
    const size = Math.ceil(BATCH_TOKENS / length);
    return range(Math.ceil(group.length / size)).map((index) => group.slice(index * size, (index + 1) * size));
  });
}

/** The mean of one text's token states, scaled to unit length. */
function pool(states: Float32Array): Float32Array {
  const sum = new Float64Array(VECTOR_LENGTH);
  let squares = 0;
  for (let column = 0; column < VECTOR_LENGTH; column++) {
    let total = 0;
    for (let at = column; at < states.length; at += VECTOR_LENGTH) total += states[at] ?? 0;
    sum[column] = total;
    squares += total * total;
  }
  const norm = Math.sqrt(squares);
  return new Float32Array(sum.map((total) => total / norm));
}

async function runBatch(session: InferenceSession, batch: Encoded[]): Promise<[string, Float32Array][]> {
  const ids = BigInt64Array.from(
    batch.flatMap((text) => text.ids),
    BigInt,
  );
  const length = ids.length / batch.length;
  const tensor = (values: BigInt64Array): Tensor => new Tensor("int64", values, [batch.length, length]);
  const output = await session.run({
    input_ids: tensor(ids),
    attention_mask: tensor(new BigInt64Array(ids.length).fill(1n)),
    token_type_ids: tensor(new BigInt64Array(ids.length)),
  });
  const states = present(output.last_hidden_state, "the model's output").data as Float32Array;
  const stride = length * VECTOR_LENGTH;
  return batch.map(({ text }, row) => [text, pool(states.subarray(row * stride, (row + 1) * stride))]);
}

/** Runs the model, yielding each batch's vectors. */
export async function* computeVectors(texts: string[], progress: Progress): AsyncGenerator<[string, Float32Array][]> {
  const encoder = await loadEncoder(progress);
  const session = await loadSession(progress);
  try {
    for (const batch of batchesOf(texts.map((text) => encode(encoder, text)))) yield await runBatch(session, batch);
  } finally {
    await session.release();
  }
}
