import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import * as z from "zod";
import { writeWhole } from "../../base/atomic-write.js";
import { fileDigest, sha256 } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { cachePath } from "../../base/locations.js";
import type { Progress } from "../../base/progress.js";
import { formatStored, readStored } from "../../study/stored.js";
import { fetchHubFile, findHubFile, type HubFile } from "../hub.js";
import type { LocalSpec } from "./spec.js";

export interface SourceFile {
  /** Changes whenever the file's bytes do. */
  checksum(): Promise<string>;
  /** Downloads the file first if need be. */
  path(): Promise<string>;
}

/** Where a local model's files are: on this machine, or in one commit of a Hugging Face repository. */
export interface ModelSource {
  /** The model's name without any folder of this machine. */
  name: string;
  /** What a server that finds files by itself is given: a path, or a repository. */
  location: string;
  revision?: string;
  /** Set when the source is a single GGUF file. */
  gguf?: SourceFile;
  find(file: string): Promise<SourceFile | undefined>;
}

const HUB_ID = /^(?<repository>\w[\w.-]*\/\w[\w.-]*)(?<!\.gguf)(?:\/(?<gguf>.+\.gguf))?$/i;

const onDisk = (path: string): SourceFile => ({ checksum: () => fileDigest(path), path: async () => path });

export async function findSource(spec: LocalSpec, cwd: string, progress: Progress): Promise<ModelSource> {
  const location = resolve(cwd, spec.model.replace(/^~(?=\/)/, homedir()));
  const stats = statSync(location, { throwIfNoEntry: false });
  if (stats) {
    if (spec.revision !== undefined)
      throw new InputError(`${spec.model} is on this machine, so it has no revision. Remove that key.`);
    if (stats.isFile() && !/\.gguf$/i.test(location)) {
      throw new InputError(`${location} is not a .gguf file. Give a GGUF file, a model's folder or a Hugging Face id.`);
    }
    const find = async (file: string): Promise<SourceFile | undefined> =>
      existsSync(join(location, file)) ? onDisk(join(location, file)) : undefined;
    return { name: basename(location), location, gguf: stats.isFile() ? onDisk(location) : undefined, find };
  }
  const { repository, gguf } = HUB_ID.exec(spec.model)?.groups ?? {};
  if (!repository) {
    throw new InputError(
      `${location} does not exist. Give a GGUF file, a model's folder or a Hugging Face id (owner/name).`,
    );
  }
  const inHub = (file: HubFile): SourceFile => ({
    checksum: async () => file.checksum,
    path: () => fetchHubFile(file, progress),
  });
  const first = await pinned(repository, spec.revision ?? "main", gguf ?? "config.json");
  if (!first) {
    throw new InputError(
      `${spec.model} is neither a path in ${cwd} nor a model on Hugging Face at ${spec.revision ?? "main"}.`,
    );
  }
  const find = async (name: string): Promise<SourceFile | undefined> => {
    const file = await pinned(repository, first.revision, name);
    return file && inHub(file);
  };
  return {
    name: spec.model,
    location: repository,
    revision: first.revision,
    gguf: gguf ? inHub(first) : undefined,
    find,
  };
}

const pinShape = z.object({
  format: z.literal(1),
  found: z.object({ revision: z.string(), checksum: z.string(), bytes: z.int() }).optional(),
});

/** The hub is asked once. A resumed run then needs no network, and keeps its model even if the branch has moved. */
async function pinned(repository: string, revision: string, file: string): Promise<HubFile | undefined> {
  const path = cachePath("models", "pins", `${sha256(JSON.stringify([repository, revision, file]))}.json`);
  if (existsSync(path)) {
    const { found } = readStored(pinShape, path);
    return found && { repository, file, ...found };
  }
  const found = await findHubFile({ repository, revision, file });
  // A missing file is remembered only for a commit, since a branch may gain it later.
  if (found || /^[0-9a-f]{40}$/.test(revision)) writeWhole(path, formatStored({ format: 1, found }));
  return found;
}
