import { isUtf8 } from "node:buffer";
import type { Attempt, Exchange, Failure, Reply } from "./model.js";

export const replied = (exchange: Exchange, reply: Reply): Attempt => ({ kind: "reply", exchange, reply });

export const failed = (exchange: Exchange, failure: Failure): Attempt => ({ kind: "failure", exchange, failure });

export function storedResponse(bytes: Buffer): Pick<Exchange, "response" | "responseBase64"> {
  return isUtf8(bytes) ? { response: bytes.toString() } : { responseBase64: bytes.toString("base64") };
}

/** One short line of someone else's text, safe to print on a terminal. */
export function excerpt(text: string, length = 400): string {
  const line = text
    .slice(0, 4 * length)
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length)}...` : line;
}

export function responseText({ response, responseBase64 = "" }: Exchange): string {
  return response ?? Buffer.from(responseBase64, "base64").toString();
}

/** Maps a seed into the range that every server accepts. Some servers read -1 or 2^32 - 1 as "pick one at random". */
export const portableSeed = (seed: number): number => Math.abs(seed) % 2 ** 31;
