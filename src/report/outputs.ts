import { sha256 } from "../base/digest.js";
import { packagePath } from "../base/locations.js";
import { VERSION } from "../base/version.js";
import type { NumberMap } from "../numbers/entry.js";
import { readNumbers } from "../numbers/parse.js";
import type { Omission } from "./exhibit.js";

export const PAGE = "report.html";
export const MANIFEST = "manifest.json";

/** Files by their path under analysis/. */
export type Files = Map<string, string | Uint8Array>;

/** Lists what was written and what was left out. By the digests, a later `figures` tells its own files from a user's. */
export function formatManifest(files: Files, omitted: Omission[]): string {
  const digests = Object.fromEntries([...files].map(([path, content]) => [path, sha256(content)]));
  return `${JSON.stringify({ format: 1, memfloor: VERSION, files: digests, omitted }, null, 2)}\n`;
}

/** The values that the paper prints. */
export function publishedNumbers(): NumberMap {
  return readNumbers(packagePath("assets", "report", "published.md"));
}
