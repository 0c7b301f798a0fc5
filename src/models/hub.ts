import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import * as z from "zod";
import { makeIfAbsent } from "../base/atomic-write.js";
import { messageOf, ToolError } from "../base/errors.js";
import { cachePath } from "../base/locations.js";
import type { Progress } from "../base/progress.js";
import { MEBIBYTE } from "../base/text.js";

/** Where one file of a Hugging Face repository is. */
interface HubAddress {
  repository: string;
  revision: string;
  file: string;
}

/** A file whose bytes are fixed: its revision is a commit. */
export interface HubFile extends HubAddress {
  /** Its SHA-256 or, as the hub gives for a file that git holds itself, its git blob id. */
  checksum: string;
  bytes: number;
}

const GIT_ID_LENGTH = 40;

const pinSchema = z.object({
  revision: z.string().regex(/^[0-9a-f]{40}$/),
  checksum: z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/),
  bytes: z.coerce.number().int().positive(),
});

const endpoint = (): string => (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
const label = ({ repository, file }: HubAddress): string => `${file} of ${repository}`;

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function unreachable(address: HubAddress, error: unknown): ToolError {
  const reason = messageOf(error instanceof Error && error.cause ? error.cause : error) || "no connection";
  return new ToolError(
    `Could not download ${label(address)} (${reason}). Check the network, or set HF_ENDPOINT to a mirror, and try again.`,
  );
}

async function request(address: HubAddress, init: RequestInit = {}): Promise<Response> {
  const path = `${address.repository}/resolve/${encodeURIComponent(address.revision)}/${encodeURI(address.file)}`;
  const headers = { "accept-encoding": "identity" };
  const response = await fetch(`${endpoint()}/${path}`, { ...init, headers }).catch((error: unknown) => {
    throw unreachable(address, error);
  });
  // To a HEAD request, a 404 is the answer that the repository lacks the file.
  if (response.status < 400 || (response.status === 404 && init.method === "HEAD")) return response;
  await response.body?.cancel();
  const hint = [401, 403, 404].includes(response.status) ? "It does not exist, or is not public." : "Try again later.";
  throw new ToolError(`The hub answered ${response.status} for ${label(address)} at ${address.revision}. ${hint}`);
}

/** Asks the hub which commit and bytes an address stands for now. Undefined if it has no such file. */
export async function findHubFile(address: HubAddress): Promise<HubFile | undefined> {
  // The hub describes a large file in its redirect, not in the reply of the store that it redirects to.
  const { headers, ok, status } = await request(address, { method: "HEAD", redirect: "manual" });
  if (status === 404) return undefined;
  const size = headers.get("x-linked-size") ?? (ok ? headers.get("content-length") : null);
  const pin = pinSchema.safeParse({
    revision: headers.get("x-repo-commit"),
    checksum: (headers.get("x-linked-etag") ?? headers.get("etag"))?.replace(/^W\/|"/g, ""),
    bytes: size ?? (await request(address, { method: "HEAD" })).headers.get("content-length"),
  });
  if (!pin.success) {
    throw new ToolError(`The hub gave no commit, checksum or size for ${label(address)}. Has the repository moved?`);
  }
  return { ...address, ...pin.data };
}

/** Where the cache keeps a file. It exists only once the file is whole and has passed its checksum. */
export function hubPath({ checksum, file }: HubFile): string {
  return cachePath("hub", checksum, basename(file));
}

async function* verified(file: HubFile, progress: Progress): AsyncGenerator<Uint8Array> {
  const { body } = await request(file);
  const hash =
    file.checksum.length === GIT_ID_LENGTH ? createHash("sha1").update(`blob ${file.bytes}\0`) : createHash("sha256");
  const total = Math.ceil(file.bytes / MEBIBYTE);
  let received = 0;
  try {
    for await (const chunk of body ?? []) {
      received += chunk.length;
      if (received > file.bytes) break;
      hash.update(chunk);
      if (received < file.bytes)
        progress.advance(`Downloading ${label(file)}`, Math.floor(received / MEBIBYTE), total, "MiB");
      yield chunk;
    }
  } catch (error) {
    throw unreachable(file, error);
  }
  if (received !== file.bytes || hash.digest("hex") !== file.checksum) {
    throw new ToolError(`The download of ${label(file)} does not match its checksum, and was discarded. Try again.`);
  }
  progress.advance(`Downloading ${label(file)}`, total, total, "MiB");
}

/** The path of a file in the cache, which is downloaded first if it is not there. */
export function fetchHubFile(file: HubFile, progress: Progress): Promise<string> {
  return makeIfAbsent(hubPath(file), (draft) => pipeline(verified(file, progress), createWriteStream(draft)));
}
