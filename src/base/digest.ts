import { createHash, hash } from "node:crypto";
import { createReadStream } from "node:fs";
import { MEBIBYTE } from "./text.js";

export function sha256(content: string | Uint8Array): string {
  return hash("sha256", content);
}

/** The SHA-256 of a file that may be too large to hold in memory. */
export async function fileDigest(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: MEBIBYTE })) hash.update(chunk);
  return hash.digest("hex");
}

/** The first digits of a digest: enough to tell two apart in a message. */
export function shortDigest(digest: string): string {
  return digest.slice(0, 12);
}
