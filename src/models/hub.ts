import { createHash, type Hash } from "node:crypto";
import { createReadStream, existsSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import * as z from "zod";
import { makeIfAbsent } from "../base/atomic-write.js";
import { fileDigest } from "../base/digest.js";
import { messageOf, ToolError } from "../base/errors.js";
import { readIfPresent } from "../base/folder.js";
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
const MOST_REDIRECTS = 10;
const SILENCE_MS = 300_000;

const pinSchema = z.object({
  revision: z.string().regex(/^[0-9a-f]{40}$/),
  checksum: z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/),
  bytes: z.coerce.number().int().positive(),
});

const endpoint = (): string => (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
const isOffline = (): boolean => /^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? "");
const label = ({ repository, file }: HubAddress): string => `${file} of ${repository}`;

/** A repository's folder in the cache that Hugging Face's own tools share. memfloor only reads it. */
function sharedFolder(repository: string): string {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = process.env;
  const home = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "huggingface");
  const cache = (HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE || join(home, "hub")).replace(/^~(?=\/)/, homedir());
  return join(cache, `models--${repository.replace("/", "--")}`);
}

const sharedPath = ({ repository, revision, file }: HubAddress): string =>
  join(sharedFolder(repository), "snapshots", revision, file);

function unreachable(address: HubAddress, error: unknown): ToolError {
  return new ToolError(
    `Could not download ${label(address)} (${messageOf(error) || "no connection"}). Check the network, or set HF_ENDPOINT to a mirror, and try again.`,
  );
}

/** The responses to a request, from the first to the one that is no redirect. */
async function* responses(address: HubAddress, method: "GET" | "HEAD"): AsyncGenerator<IncomingMessage> {
  if (isOffline()) {
    throw new ToolError(`${label(address)} is not in ${sharedFolder(address.repository)}, and HF_HUB_OFFLINE is set.`);
  }
  const { startRequest } = await import("./http/proxy.js");
  const { repository, revision, file } = address;
  let url = new URL(`${endpoint()}/${repository}/resolve/${encodeURIComponent(revision)}/${encodeURI(file)}`);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const request = startRequest(url, { method, headers: { "user-agent": "memfloor" }, timeout: SILENCE_MS });
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request.on("response", resolve).on("error", (error) => reject(unreachable(address, error)));
      request.on("timeout", () => request.destroy(new Error("the server fell silent"))).end();
    });
    const { statusCode = 0, headers } = response;
    if (method === "HEAD" || statusCode >= 300) response.resume();
    // To a HEAD request, a 404 is the answer that the repository lacks the file.
    if (statusCode === 404 && method === "HEAD") return;
    if (statusCode >= 400) {
      const hint = [401, 403, 404].includes(statusCode) ? "It does not exist, or is not public." : "Try again later.";
      throw new ToolError(`The hub answered ${statusCode} for ${label(address)} at ${revision}. ${hint}`);
    }
    yield response;
    if (statusCode < 300 || !headers.location) return;
    url = new URL(headers.location, url);
  }
  throw unreachable(address, "too many redirects");
}

/** Asks the hub, or offline its shared cache, which commit and bytes an address stands for. Undefined if it has no such file. */
export async function findHubFile(address: HubAddress): Promise<HubFile | undefined> {
  if (isOffline()) {
    const commit = readIfPresent(join(sharedFolder(address.repository), "refs", address.revision))
      ?.toString()
      .trim();
    const pinned = { ...address, revision: commit ?? address.revision };
    const path = sharedPath(pinned);
    if (existsSync(path)) return { ...pinned, checksum: await fileDigest(path), bytes: statSync(path).size };
  }
  // A renamed repository first redirects to its new name. The hub then describes the file, maybe in a redirect to a store.
  let revision: unknown;
  let checksum: string | undefined;
  for await (const { headers, statusCode = 0 } of responses(address, "HEAD")) {
    revision ??= headers["x-repo-commit"];
    if (revision) checksum ??= (headers["x-linked-etag"] ?? headers.etag)?.toString().replace(/^W\/|"/g, "");
    const bytes = headers["x-linked-size"] ?? (statusCode < 300 ? headers["content-length"] : undefined);
    const pin = pinSchema.safeParse({ revision, checksum, bytes });
    if (pin.success) return { ...address, ...pin.data };
    if (statusCode < 300) throw new ToolError(`The hub gave no commit, checksum or size for ${label(address)}.`);
  }
  return undefined;
}

/** Where memfloor's cache keeps a file. It exists only once the file is whole and has passed its checksum. */
export function hubPath({ checksum, file }: HubFile): string {
  return cachePath("hub", checksum, basename(file));
}

export const isDownloaded = (file: HubFile): boolean => existsSync(hubPath(file)) || existsSync(sharedPath(file));

const hashFor = ({ checksum, bytes }: HubFile): Hash =>
  checksum.length === GIT_ID_LENGTH ? createHash("sha1").update(`blob ${bytes}\0`) : createHash("sha256");

async function* download(file: HubFile, progress: Progress): AsyncGenerator<Buffer> {
  const hash = hashFor(file);
  const total = Math.ceil(file.bytes / MEBIBYTE);
  let received = 0;
  for await (const response of responses(file, "GET")) {
    if (response.statusCode !== 200) continue;
    try {
      for await (const chunk of response) {
        received += chunk.length;
        if (received > file.bytes) break;
        hash.update(chunk);
        const done = received < file.bytes ? Math.floor(received / MEBIBYTE) : total;
        progress.advance(`Downloading ${label(file)}`, done, total, "MiB");
        yield chunk;
      }
    } catch (error) {
      throw unreachable(file, error);
    }
  }
  if (received !== file.bytes || hash.digest("hex") !== file.checksum) {
    throw new ToolError(`The download of ${label(file)} does not match its checksum, and was discarded. Try again.`);
  }
}

/** The path of a file in memfloor's cache or in the shared one. If neither has the right bytes, it is downloaded. */
export async function fetchHubFile(file: HubFile, progress: Progress): Promise<string> {
  const shared = sharedPath(file);
  if (!existsSync(hubPath(file)) && existsSync(shared)) {
    const hash = hashFor(file);
    for await (const chunk of createReadStream(shared)) hash.update(chunk);
    if (hash.digest("hex") === file.checksum) return shared;
  }
  return makeIfAbsent(hubPath(file), (draft) => writeFile(draft, download(file, progress)));
}
