import { present } from "../base/collections.js";
import type { Progress } from "../base/progress.js";
import type { Metric } from "../base/vocabulary.js";
import { embed } from "./embedder/embedder.js";
import { subtokenF1 } from "./words.js";

/** How near a name is to the source's, with 1 for the same name. Only `accepted` looks at the synonym. */
export type Similarity = (name: string, truth: string, synonym?: string) => number;

/** The metrics that are in use, the primary one first. */
export type Similarities = ReadonlyMap<Metric, Similarity>;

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

/** What an accepted synonym earns: less than the source's own name, and more than nearly any other name's cosine. */
const SYNONYM_CREDIT = 0.8;

/** The cosine to the source's name, or that to its accepted synonym at a discount if that is more. */
export function accepted(near: Similarity): Similarity {
  return (name, truth, synonym) => Math.max(near(name, truth), synonym ? SYNONYM_CREDIT * near(name, synonym) : -1);
}

export const needsEmbedder = (metric: string | undefined): boolean => metric === "cosine" || metric === "accepted";

/** The most cosines that are remembered, which is about 60 MB. */
const MOST_COSINES = 1_000_000;

/** A chance line asks about the same pairs of names again and again. */
function remembering(similarity: Similarity): Similarity {
  const known = new Map<string, Map<string, number>>();
  let size = 0;
  return (name, truth) => {
    const remembered = known.get(name)?.get(truth);
    if (remembered !== undefined) return remembered;
    if (++size % MOST_COSINES === 0) known.clear();
    const value = similarity(name, truth);
    known.set(name, (known.get(name) ?? new Map()).set(truth, value));
    return value;
  };
}

/** Makes `metrics` ready to compare any two of `names`. */
export async function loadSimilarities(
  metrics: readonly Metric[],
  names: ReadonlySet<string>,
  progress: Progress,
): Promise<Similarities> {
  const near = remembering(cosine(metrics.some(needsEmbedder) ? await embed(names, progress) : new Map()));
  const all: Record<Metric, Similarity> = {
    cosine: near,
    exact: (name, truth) => Number(name === truth),
    subtoken: subtokenF1(),
    accepted: accepted(near),
  };
  return new Map(metrics.map((metric) => [metric, all[metric]]));
}
