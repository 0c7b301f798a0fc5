import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { MEBIBYTE } from "./text.js";

/** The SHA-256 of a file that may be too large to hold in memory. */
export async function fileDigest(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: MEBIBYTE })) hash.update(chunk);
  return hash.digest("hex");
}
