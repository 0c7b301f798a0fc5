import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import * as z from "zod";
import { writeWhole } from "../../base/atomic-write.js";
import { sha256 } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { cachePath } from "../../base/locations.js";
import { formatStored, readStored } from "../../study/stored.js";
import { fetchHubFile, findHubFile, type HubFile } from "../hub.js";
import type { OpenOptions } from "../model.js";
import { isGguf, type LocalSpec } from "./spec.js";

/** Where a local model is: on this machine, or in one commit of a Hugging Face repository. */
export interface ModelSource {
  /** The model's name without any folder of this machine. */
  name: string;
  /** The path of a GGUF file or a folder, or a repository that the server downloads by itself. */
  location: string;
  /** The commit, for a model from the hub. */
  revision?: string;
}

const HUB_ID = /^(?<repository>\w[\w.-]*\/\w[\w.-]*)(?<!\.gguf)(?:\/(?<gguf>.+\.gguf))?$/i;

/** Finds a plan's model, and downloads it if it is a GGUF file on the hub. */
export async function findSource(spec: LocalSpec, { cwd, progress }: OpenOptions): Promise<ModelSource> {
  const { model, revision = "main" } = spec;
  const path = resolve(cwd, model.replace(/^~(?=\/)/, homedir()));
  const stats = statSync(path, { throwIfNoEntry: false });
  const advice = "Give a GGUF file, a model's folder or a Hugging Face id (owner/name).";
  if (stats) {
    if (spec.revision) throw new InputError(`${model} is on this machine, so it has no revision. Remove that key.`);
    if (stats.isFile() && !isGguf(model)) throw new InputError(`${path} is not a .gguf file. ${advice}`);
    return { name: basename(path), location: path };
  }
  const { repository, gguf } = HUB_ID.exec(model)?.groups ?? {};
  if (!repository) throw new InputError(`${path} does not exist. ${advice}`);
  const file = await pinned(repository, revision, gguf ?? "config.json");
  if (!file) throw new InputError(`${model} is neither a path in ${cwd} nor a model on Hugging Face at ${revision}.`);
  return { name: model, location: gguf ? await fetchHubFile(file, progress) : repository, revision: file.revision };
}

const pinShape = z.object({
  format: z.literal(1),
  found: z.object({ revision: z.string(), checksum: z.string(), bytes: z.int() }).optional(),
});

/** The hub is asked once, so a resumed run keeps its model even if the branch has moved. */
async function pinned(repository: string, revision: string, file: string): Promise<HubFile | undefined> {
  const path = cachePath("models", "pins", `${sha256(JSON.stringify([repository, revision, file]))}.json`);
  const found = existsSync(path) ? readStored(pinShape, path).found : await findHubFile({ repository, revision, file });
  if (found && !existsSync(path)) writeWhole(path, formatStored({ format: 1, found }));
  return found && { repository, file, ...found };
}
