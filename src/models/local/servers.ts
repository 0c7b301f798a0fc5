import type { ProgramName } from "./program.js";
import type { LocalSpec } from "./spec.js";

export const LOOPBACK = "127.0.0.1";

export interface Launch {
  spec: LocalSpec;
  /** A GGUF file, a folder or a Hugging Face repository. */
  model: string;
  revision: string | undefined;
  /** What the server is to call the model in its replies, which are stored. */
  name: string;
  port: number;
}

/** How one kind of server is started and asked for its version. Each answers 200 on /health once it is ready. */
interface ServerKind {
  program: ProgramName;
  flags(launch: Launch): (string | number)[];
  /** Keeps it from reporting usage and from listening beyond loopback. */
  env: Record<string, string>;
  version: { route: string; field: string };
}

const pinnedTo = (revision: string | undefined): string[] => (revision ? ["--revision", revision] : []);

export const SERVERS: Record<LocalSpec["server"], ServerKind> = {
  "llama-server": {
    program: "llama-server",
    flags: ({ spec, model, name, port }) =>
      [
        ["--model", model, "--alias", name.replaceAll(",", " "), "--host", LOOPBACK, "--port", port],
        // The context is divided between the slots.
        ["--parallel", spec.concurrency, "--ctx-size", spec.context * spec.concurrency, "--no-context-shift"],
        // By default it narrows sampling in three ways that a plan does not state.
        ["--top-k", 0, "--top-p", 1, "--min-p", 0],
        ["--jinja", "--timeout", Math.ceil(spec.timeout_s)],
      ].flat(),
    // Keeping finished prompts takes up to 8 GiB, and a study seldom repeats one.
    env: { LLAMA_ARG_CACHE_RAM: "0", LLAMA_ARG_ENDPOINT_SLOTS: "0" },
    version: { route: "/props", field: "build_info" },
  },
  vllm: {
    program: "vllm",
    flags: ({ spec, model, revision, name, port }) =>
      [
        ["serve", model, ...pinnedTo(revision), "--served-model-name", name, "--host", LOOPBACK, "--port", port],
        // Otherwise the model's generation_config.json fills in sampling settings that a plan does not state.
        ["--max-model-len", spec.context, "--generation-config", "vllm"],
      ].flat(),
    env: { VLLM_NO_USAGE_STATS: "1", VLLM_HOST_IP: LOOPBACK },
    version: { route: "/version", field: "version" },
  },
  tgi: {
    program: "text-generation-launcher",
    flags: ({ spec, model, revision, port }) =>
      [
        ["--model-id", model, ...pinnedTo(revision), "--hostname", LOOPBACK, "--port", port],
        ["--max-total-tokens", spec.context],
      ].flat(),
    env: { USAGE_STATS: "off" },
    version: { route: "/info", field: "version" },
  },
};

const HARDWARE = /^LLAMA_ARG_(THREADS|N_GPU_LAYERS|DEVICE|MAIN_GPU|SPLIT_MODE|TENSOR_SPLIT|NUMA|MLOCK|MMAP)$/;

/** llama-server takes every flag from the environment too. Only the hardware flags are passed on, so the plan decides the rest. */
export function serverEnvironment(kind: ServerKind, inherited: Record<string, string>): Record<string, string> {
  const kept = Object.entries(inherited).filter(([name]) => !name.startsWith("LLAMA_") || HARDWARE.test(name));
  return { ...Object.fromEntries(kept), ...kind.env };
}
