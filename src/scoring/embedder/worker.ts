import { parentPort, workerData } from "node:worker_threads";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { present } from "../../base/collections.js";
import { VECTOR_LENGTH } from "./store.js";

/* Answers each message, the token ids of texts of one length, with their vectors. */

export interface WorkerSetup {
  weights: Uint8Array;
  threads: number;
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

async function runBatch(session: InferenceSession, batch: number[][]): Promise<Float32Array[]> {
  const ids = BigInt64Array.from(batch.flat(), BigInt);
  const length = ids.length / batch.length;
  const tensor = (values: BigInt64Array): Tensor => new Tensor("int64", values, [batch.length, length]);
  const output = await session.run({
    input_ids: tensor(ids),
    attention_mask: tensor(new BigInt64Array(ids.length).fill(1n)),
    token_type_ids: tensor(new BigInt64Array(ids.length)),
  });
  const states = present(output.last_hidden_state, "the model's output").data as Float32Array;
  const stride = length * VECTOR_LENGTH;
  return batch.map((_, row) => pool(states.subarray(row * stride, (row + 1) * stride)));
}

const setup: WorkerSetup = workerData;
env.wasm.numThreads = setup.threads;
const session = await InferenceSession.create(setup.weights);
const port = present(parentPort, "a parent thread");
port.on("message", async (batch: number[][]) => port.postMessage(await runBatch(session, batch)));
