import { match, P } from "ts-pattern";
import { listingOf } from "./catalog.js";
import type { ModelSpec, RemoteSpec, SpecOf } from "./model-spec.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Claude models from Opus 4.7 on reject temperature and top_p. These are the ones before it. */
const CLAUDE_WITH_SAMPLING = /^claude-(3|(haiku|sonnet|opus)-4-([0156](-|$)|2025))/;

/** Flags that would move a local server off loopback, or off the model and the context that the plan states. */
const OWN_FLAGS =
  /^(--(host|hostname|port|model|model[-_]id|revision|alias|served[-_]model[-_]name|ctx[-_]size|parallel|max[-_]model[-_]len|max[-_]total[-_]tokens|api[-_]key)|-(m|a|c|p|np))(=|$)/;

/** Whether prompts may leave this machine. A command that is given a key is taken to use it. */
export function isHosted(spec: ModelSpec): boolean {
  return match(spec)
    .with({ provider: P.union("control", "local") }, () => false)
    .with({ provider: "command" }, ({ keys_env }) => keys_env.length > 0)
    .otherwise(({ base_url }) => base_url === undefined || !LOOPBACK.test(new URL(base_url).hostname));
}

export function describeModel(spec: ModelSpec): { kind: "control" | "command" | "model"; label: string } {
  if (spec.provider === "control") return { kind: "control", label: `${spec.model} (rule-based control)` };
  if (spec.provider === "command") return { kind: "command", label: spec.command.join(" ") };
  const quantization = spec.provider === "local" && spec.quantization ? `, ${spec.quantization}` : "";
  return { kind: "model", label: `${spec.model} (${spec.provider}${quantization})` };
}

/** Each setting that the model would reject or ignore, as a sentence that says what to write instead. */
export function settingProblems(spec: ModelSpec): string[] {
  return match(spec)
    .with({ provider: P.union("control", "command") }, () => [])
    .with({ provider: "anthropic" }, (it) => [...addressProblems(it), ...listingProblems(it), ...claudeProblems(it)])
    .with({ provider: "google" }, (it) => [...addressProblems(it), ...listingProblems(it), ...geminiProblems(it)])
    .with({ provider: "openai" }, (it) => [...addressProblems(it), ...openaiProblems(it)])
    .with({ provider: "tgi" }, (it) => [...addressProblems(it), ...greedyProblems(it)])
    .with({ provider: "local" }, (it) => [...localProblems(it), ...greedyProblems(it)])
    .exhaustive()
    .filter((problem) => problem !== false);
}

type Problems = (string | false)[];

const samplingSettings = (spec: RemoteSpec): string[] =>
  (["temperature", "top_p"] as const).filter((key) => spec[key] !== undefined);

function addressProblems({ base_url }: RemoteSpec): Problems {
  if (base_url === undefined) return [];
  const { username, password, search, hash } = new URL(base_url);
  return [
    Boolean(username || password || search || hash) &&
      "base_url must hold no user, password, query or fragment. Put a key in the environment and name its variable in api_key_env.",
  ];
}

function listingProblems(spec: SpecOf<"anthropic" | "google">): Problems {
  const listing = listingOf(spec);
  if (!listing) return [];
  return [
    spec.thinking !== undefined &&
      !listing.thinking.includes(spec.thinking) &&
      `${spec.model} rejects thinking: ${spec.thinking}. It takes ${listing.thinking.join(", ")}.`,
    spec.max_tokens > listing.maxTokens && `${spec.model} takes max_tokens up to ${listing.maxTokens}.`,
  ];
}

function claudeProblems(spec: SpecOf<"anthropic">): Problems {
  const sampling = samplingSettings(spec);
  if (!spec.model.startsWith("claude-")) return [];
  if (!CLAUDE_WITH_SAMPLING.test(spec.model)) return sampling.map((key) => `${spec.model} rejects ${key}. Remove it.`);
  return [
    sampling.length > 1 && `${spec.model} takes temperature or top_p, not both. Remove one.`,
    (spec.temperature ?? 0) > 1 && `${spec.model} takes a temperature from 0 to 1.`,
    spec.thinking === "adaptive" &&
      sampling.length > 0 &&
      `${spec.model} rejects ${sampling[0]} while it thinks. Remove it, or set thinking: disabled.`,
  ];
}

function geminiProblems(spec: SpecOf<"google">): Problems {
  const version = /gemini-(\d+)(?:\.(\d+))?/.exec(spec.model);
  const since = (major: number, minor: number): boolean =>
    version !== null && (Number(version[1]) - major || Number(version[2] ?? 0) - minor) >= 0;
  return [
    ...(since(3, 6) ? samplingSettings(spec).map((key) => `${spec.model} ignores ${key}. Remove it.`) : []),
    (spec.temperature ?? 0) > 2 && `${spec.model} takes a temperature from 0 to 2.`,
    version !== null &&
      !since(3, 0) &&
      spec.thinking !== undefined &&
      `${spec.model} has no thinking levels. Remove thinking.`,
  ];
}

function openaiProblems(spec: SpecOf<"openai">): Problems {
  if (spec.base_url !== undefined) return [];
  return [
    (spec.temperature ?? 0) > 2 && "OpenAI takes a temperature from 0 to 2.",
    (spec.stop?.length ?? 0) > 4 && "OpenAI takes up to 4 stop strings.",
  ];
}

function greedyProblems(spec: SpecOf<"tgi" | "local">): Problems {
  return [
    spec.temperature === 0 &&
      (spec.top_p ?? 1) < 1 &&
      "top_p has no effect at temperature 0. Remove it, or set a temperature.",
  ];
}

function localProblems(spec: SpecOf<"local">): Problems {
  const isGguf = /\.gguf$/i.test(spec.model);
  return [
    isGguf &&
      spec.server !== "llama-server" &&
      "A GGUF file runs on llama-server. Remove server, or give a model folder.",
    spec.quantization !== undefined &&
      (isGguf || spec.server !== "llama-server") &&
      "quantization applies only to safetensors that are converted for llama-server. Remove it.",
    spec.server !== "llama-server" &&
      spec.max_tokens >= spec.context &&
      `max_tokens leaves no room for a prompt in a context of ${spec.context}. Lower it, or raise context.`,
    ...spec.server_args.map(
      (flag) =>
        OWN_FLAGS.test(flag) && `server_args may not hold ${flag.split("=")[0]}: memfloor sets it from the plan.`,
    ),
  ];
}
