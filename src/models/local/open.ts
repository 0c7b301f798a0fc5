import { fileDigest } from "../../base/digest.js";
import { failed } from "../attempt.js";
import { endpointOf } from "../http/endpoint.js";
import type { Model, OpenOptions } from "../model.js";
import { requireProgram } from "./program.js";
import { startServer } from "./server.js";
import { SERVERS } from "./servers.js";
import { findSource } from "./source.js";
import type { LocalSpec } from "./spec.js";
import { ggufOf } from "./weights.js";

async function clientFor(spec: LocalSpec, model: string, url: string): Promise<Model> {
  if (spec.server === "tgi" && spec.api === "completions") {
    return (await import("../clients/tgi.js")).openTgi({ ...spec, model }, endpointOf(spec, url, []));
  }
  const { openOpenai } = await import("../clients/openai.js");
  return openOpenai({ ...spec, model }, endpointOf(spec, `${url}/v1`, []));
}

/** Fetches and converts the model if need be, and starts a server for it that ends with this process at the latest. */
export async function openLocal(spec: LocalSpec, options: OpenOptions): Promise<Model> {
  // Check for the server before downloading gigabytes.
  requireProgram(SERVERS[spec.server].program);
  const source = await findSource(spec, options.cwd, options.progress);
  const { name, revision } = source;
  const gguf = spec.server === "llama-server" ? await ggufOf(spec, source, options) : undefined;
  const digest = gguf && (await fileDigest(gguf));

  options.progress.notice(`Starting ${spec.server} with ${name}.`);
  const server = await startServer({ spec, name, revision, model: gguf ?? source.location }, options);
  const client = await clientFor(spec, name, server.url);
  return {
    facts: {
      server: `${spec.server} ${server.version}`,
      ...(revision && { revision }),
      ...(digest && { gguf_sha256: digest }),
    },
    async call(request) {
      const attempt = await client.call(request);
      const exitMessage = server.exitMessage();
      if (attempt.kind === "reply" || !exitMessage) return attempt;
      return failed(attempt.exchange, { cause: "rejected", message: exitMessage, possiblyBilled: false });
    },
    close: server.stop,
  };
}
