import { isGguf, localKeys, serverOf } from "../local/spec.js";
import { defineProvider, FREE } from "../provider.js";
import { greedyProblem } from "../shared-keys.js";

/** Flags that would move a local server off loopback, or off the model and the context that the plan states. */
const RESERVED_FLAGS =
  /^(--(host|hostname|port|model|model[-_]id|revision|alias|served[-_]model[-_]name|ctx[-_]size|parallel|max[-_]model[-_]len|max[-_]total[-_]tokens|api[-_]key)|-(m|a|c|p|np))(=|$)/;

/** A model for which memfloor starts a server on this machine. */
export const local = defineProvider({
  keys: localKeys,
  profile: ({ model, quantization, price = FREE }) => ({
    kind: "model",
    label: `${model} (local${quantization ? `, ${quantization}` : ""})`,
    keyVariables: [],
    price,
    runsAlone: true,
  }),
  problems(spec) {
    const server = serverOf(spec);
    return [
      isGguf(spec.model) &&
        server !== "llama-server" &&
        "A GGUF file runs on llama-server. Remove server, or give a model folder.",
      spec.quantization !== undefined &&
        "memfloor does not quantize models. Remove quantization, or give a quantized GGUF file in its place.",
      !isGguf(spec.model) &&
        spec.server === "llama-server" &&
        !spec.quantization &&
        "llama-server takes only a GGUF file. Remove server to run this model on transformers serve.",
      (server === "vllm" || server === "tgi") &&
        spec.max_tokens >= spec.context &&
        `max_tokens leaves no room for a prompt in a context of ${spec.context}. Lower it, or raise context.`,
      ...spec.server_args.map(
        (flag) =>
          RESERVED_FLAGS.test(flag) &&
          `server_args may not hold ${flag.split("=")[0]}: memfloor sets it from the plan.`,
      ),
      spec.effort !== undefined &&
        (server === "transformers" || server === "tgi") &&
        `${server} ignores effort. Remove it.`,
      greedyProblem(spec),
    ];
  },
  open: async (spec, options) => (await import("../local/open.js")).openLocal(spec, options),
});
