import { hash } from "node:crypto";

export function sha256(content: string | Uint8Array): string {
  return hash("sha256", content);
}

/** The first digits of a digest: enough to tell two apart in a message. */
export function shortDigest(digest: string): string {
  return digest.slice(0, 12);
}
