import seedrandom from "seedrandom";
import { sha256 } from "./digest.js";

/**
 * A uniform source on [0, 1) that depends on these parts and on nothing else.
 * They are hashed first because seedrandom gives "1" and "11" the same stream.
 */
export function seededRandom(...parts: readonly (string | number)[]): () => number {
  return seedrandom.alea(sha256(JSON.stringify(parts)));
}
