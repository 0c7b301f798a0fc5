import { present } from "../base/collections.js";
import { memoized } from "../base/memoized.js";
import type { Progress } from "../base/progress.js";
import type { Metric } from "../base/vocabulary.js";
import { embed } from "./embedder/embedder.js";

/** How near a name is to the source's, with 1 for the same name. */
export type Similarity = (name: string, truth: string) => number;

/** The metrics that are in use. */
export type Similarities = ReadonlyMap<Metric, Similarity>;

/** The lower-case words and numbers of an identifier: `parseHTTP_line2` has parse, http, line and 2. */
export function subtokens(name: string): Set<string> {
  const words = name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|\p{L}+/gu) ?? [name];
  return new Set(words.map((word) => word.toLowerCase()));
}

export function subtokenF1(): Similarity {
  const wordsOf = memoized((name) => name, subtokens);
  return (name, truth) => {
    const given = wordsOf(name);
    const wanted = wordsOf(truth);
    let shared = 0;
    for (const word of given) if (wanted.has(word)) shared++;
    return (2 * shared) / (given.size + wanted.size);
  };
}

export function cosine(vectors: ReadonlyMap<string, Float32Array>): Similarity {
  return (name, truth) => {
    // In fp32 a vector's product with itself is only close to 1, and rank tests would take that for a difference.
    if (name === truth) return 1;
    const a = present(vectors.get(name), "a vector");
    const b = present(vectors.get(truth), "a vector");
    let dot = 0;
    for (let index = 0; index < a.length; index++) dot += (a[index] ?? 0) * (b[index] ?? 0);
    return dot;
  };
}

/** Makes `metrics` ready to compare any two of `names`. Only the cosine needs the embedder. */
export async function loadSimilarities(
  metrics: readonly Metric[],
  names: ReadonlySet<string>,
  progress: Progress,
): Promise<Similarities> {
  const all: Record<Metric, Similarity> = {
    cosine: cosine(metrics.includes("cosine") ? await embed(names, progress) : new Map()),
    exact: (name, truth) => Number(name === truth),
    subtoken: subtokenF1(),
  };
  return new Map(metrics.map((metric) => [metric, all[metric]]));
}
