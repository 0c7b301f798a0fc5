/** The thread that edit-similarities.ts starts. */
import { parentPort, workerData } from "node:worker_threads";
import { meanEditSimilarities } from "./edit-similarities.js";

parentPort?.postMessage(meanEditSimilarities(workerData));
