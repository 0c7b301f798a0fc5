import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../base/digest.js";
import { namesIn } from "../../base/folder.js";

/*
 * Vectors are kept in segments that never change: `<hash>.texts`, a JSON list, and `<hash>.vectors`, their float32
 * vectors in order. The hash covers both files, so a torn or damaged segment is passed over and computed again, and
 * processes need no lock.
 */

export const VECTOR_LENGTH = 384;

const segmentName = (texts: string, vectors: Uint8Array): string => sha256(texts + sha256(vectors));

function readSegment(folder: string, name: string, wanted: (text: string) => boolean): [string, Float32Array][] {
  try {
    const list = readFileSync(join(folder, `${name}.texts`), "utf8");
    const texts: string[] = JSON.parse(list);
    if (!texts.some(wanted)) return [];
    const bytes = new Uint8Array(readFileSync(join(folder, `${name}.vectors`)));
    if (segmentName(list, bytes) !== name) return [];
    const floats = new Float32Array(bytes.buffer);
    return texts.flatMap((text, row) =>
      wanted(text) ? [[text, floats.slice(row * VECTOR_LENGTH, (row + 1) * VECTOR_LENGTH)]] : [],
    );
  } catch {
    return [];
  }
}

/** The stored vectors of as many of `texts` as have one. */
export function readVectors(folder: string, texts: ReadonlySet<string>): Map<string, Float32Array> {
  const found = new Map<string, Float32Array>();
  const wanted = (text: string): boolean => texts.has(text) && !found.has(text);
  for (const file of namesIn(folder).filter((name) => name.endsWith(".texts"))) {
    if (found.size === texts.size) break;
    for (const [text, vector] of readSegment(folder, file.replace(".texts", ""), wanted)) found.set(text, vector);
  }
  return found;
}

export function storeVectors(folder: string, vectors: ReadonlyMap<string, Float32Array>): void {
  const list = JSON.stringify([...vectors.keys()]);
  const bytes = Buffer.concat([...vectors.values()].map((v) => new Uint8Array(v.buffer, v.byteOffset, v.byteLength)));
  const name = segmentName(list, bytes);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.vectors`), bytes);
  writeFileSync(join(folder, `${name}.texts`), list);
}
