import { present } from "../../base/collections.js";
import { messageOf } from "../../base/errors.js";
import { cachePath } from "../../base/locations.js";
import { type Progress, silent } from "../../base/progress.js";
import { EMBEDDER_DIGEST } from "./files.js";
import { readVectors, storeVectors } from "./store.js";

/** Raise this whenever a vector's bits could change, as with a new runtime: stored vectors must equal fresh ones. */
const STORE_FORMAT = 1;
/** Vectors are stored this often, so that an interrupted call keeps most of its work. */
const SEGMENT_TEXTS = 2048;

function storeOrWarn(folder: string, vectors: ReadonlyMap<string, Float32Array>, progress: Progress): void {
  try {
    storeVectors(folder, vectors);
  } catch (error) {
    progress.notice(`Embeddings could not be cached, and will be computed again next time: ${messageOf(error)}`);
  }
}

/**
 * Each text's all-MiniLM-L6-v2 vector: fp32, mean-pooled and of unit length, so that a dot product is a cosine.
 * Its bits depend on the text alone. The model is loaded only for texts that the cache does not hold.
 */
export async function embed(texts: Iterable<string>, progress: Progress = silent): Promise<Map<string, Float32Array>> {
  const wanted = new Set(texts);
  const folder = cachePath("vectors", `${EMBEDDER_DIGEST}-${STORE_FORMAT}`);
  const vectors = readVectors(folder, wanted);
  const missing = [...wanted].filter((text) => !vectors.has(text));
  if (missing.length > 0) {
    const { computeVectors } = await import("./model.js");
    const unstored = new Map<string, Float32Array>();
    for await (const batch of computeVectors(missing, progress)) {
      for (const [text, vector] of batch) {
        vectors.set(text, vector);
        unstored.set(text, vector);
      }
      if (unstored.size >= SEGMENT_TEXTS || vectors.size === wanted.size) {
        storeOrWarn(folder, unstored, progress);
        unstored.clear();
      }
      progress.advance("Embedding names", vectors.size, wanted.size);
    }
  }
  return new Map([...wanted].map((text) => [text, present(vectors.get(text), "a vector")]));
}
