import { isAbsolute, join } from "node:path";
import { fileDigest, sha256 } from "../../base/digest.js";
import { namesIn } from "../../base/folder.js";
import { failed } from "../attempt.js";
import { openOpenai } from "../clients/openai.js";
import { openTgi } from "../clients/tgi.js";
import { openTransformers } from "../clients/transformers.js";
import { endpointOf } from "../http/endpoint.js";
import type { Model, OpenOptions } from "../model.js";
import { requireProgram, startServer } from "./server.js";
import { findSource } from "./source.js";
import { isGguf, type LocalSpec, serverOf } from "./spec.js";

async function clientFor(spec: LocalSpec, url: string): Promise<Model> {
  if (spec.server === "tgi" && spec.api === "completions") return openTgi(spec, endpointOf(spec, url, []));
  const open = serverOf(spec) === "transformers" ? openTransformers : openOpenai;
  return open(spec, endpointOf(spec, `${url}/v1`, []));
}

/** One digest of the files that make up a model: its weights, settings, tokenizer and chat template. */
async function folderDigest(folder: string): Promise<string> {
  const lines = [];
  for (const name of namesIn(folder).filter((file) => /\.(safetensors|bin|pt|json|model|jinja)$/.test(file))) {
    lines.push(`${await fileDigest(join(folder, name))}  ${name}\n`);
  }
  return sha256(lines.join(""));
}

/** Starts a server for the model, which ends with this process at the latest. */
export async function openLocal(spec: LocalSpec, options: OpenOptions): Promise<Model> {
  // Check for the server before downloading gigabytes.
  requireProgram(serverOf(spec));
  const source = await findSource(spec, options);
  const { name, location, revision } = source;
  const [fact, digestOf] = isGguf(spec.model) ? ["gguf_sha256", fileDigest] : ["folder_sha256", folderDigest];
  const digests = isAbsolute(location) && { [fact]: await digestOf(location) };

  options.progress.notice(`Starting ${serverOf(spec)} with ${name}.`);
  const server = await startServer({ spec, ...source }, options);
  const client = await clientFor({ ...spec, model: name }, server.url);
  return {
    facts: {
      server: `${serverOf(spec)} ${server.version}`,
      ...(revision && { revision }),
      ...digests,
    },
    async call(request) {
      const attempt = await client.call(request);
      if (attempt.kind === "reply") return attempt;
      const { exchange, failure } = attempt;
      const exitMessage = server.exitMessage();
      if (exitMessage)
        return failed(exchange, { cause: "rejected", message: exitMessage, possiblyBilled: false, anyPrompt: true });
      // A Python server says only "Internal Server Error", and prints the cause.
      const output = exchange.status === 500 ? `\nThe server's last output:\n${server.lastOutput()}` : "";
      return failed(exchange, { ...failure, message: failure.message + output });
    },
    close: server.stop,
  };
}
