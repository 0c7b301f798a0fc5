import * as z from "zod";
import { unique } from "../base/collections.js";
import { sha256 } from "../base/digest.js";
import { firstFew } from "../base/first-few.js";
import { manifestPath } from "../study/paths.js";
import { formatStored, parseStored } from "../study/stored.js";

const manifestSchema = z.object({ format: z.literal(1), tier: z.string(), files: z.record(z.string(), z.string()) });

/** SHA-256 digests by path. */
export type Digests = Record<string, string>;

export function digestsOf(files: ReadonlyMap<string, Buffer>): Digests {
  return Object.fromEntries([...files].map(([path, content]) => [path, sha256(content)]));
}

export function formatManifest(tier: string, files: ReadonlyMap<string, Buffer>): string {
  return formatStored({ format: 1, tier, files: digestsOf(files) });
}

export function parseManifest(tier: string, content: Buffer): Digests {
  return parseStored(manifestSchema, content.toString(), manifestPath(tier)).files;
}

export interface Difference {
  path: string;
  state: "changed" | "missing" | "new";
}

/** The paths whose digests differ, each with `folder` before it. */
export function differences(expected: Digests, found: Digests, folder = ""): Difference[] {
  return unique([...Object.keys(expected), ...Object.keys(found)])
    .filter((path) => expected[path] !== found[path])
    .map((path) => ({
      path: folder ? `${folder}/${path}` : path,
      state: !(path in found) ? "missing" : path in expected ? "changed" : "new",
    }));
}

const MOST_LISTED = 10;

/** The first ten differences, each on an indented line. */
export function listDifferences(all: Difference[]): string {
  return firstFew(
    all.map(({ path, state }) => `  ${state}: ${path}`),
    MOST_LISTED,
  ).join("\n");
}
