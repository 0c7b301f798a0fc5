import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packagePath } from "../base/locations.js";
import { editSimilarity } from "../scoring/edit-similarity.js";

/** Below this many rows, starting a thread takes longer than it saves. */
const LEAST_FOR_THREAD = 1000;

type Texts = readonly { source: string; outputs: readonly string[] }[];

export function meanEditSimilarities(rows: Texts): number[] {
  return rows.map(
    ({ source, outputs }) => outputs.reduce((sum, output) => sum + editSimilarity(source, output), 0) / outputs.length,
  );
}

/** Each row's mean over its outputs. Many rows get a thread of their own, so that names can be scored meanwhile. */
export async function editSimilaritiesOf(rows: Texts): Promise<number[]> {
  if (rows.length < LEAST_FOR_THREAD) return meanEditSimilarities(rows);
  const [values] = await once(
    new Worker(packagePath("dist/outputs/edit-worker.js"), { workerData: rows, execArgv: [] }),
    "message",
  );
  return values;
}
