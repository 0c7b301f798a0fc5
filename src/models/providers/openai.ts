import * as z from "zod";
import { remoteProvider } from "../remote-provider.js";
import { addressKeys, generationKeys, openaiKeys, pacingKeys } from "../shared-keys.js";

/** OpenAI itself or, with a `base_url`, any server that speaks its API. */
export const openai = remoteProvider({
  keys: z.strictObject({
    provider: z.literal("openai"),
    ...generationKeys,
    ...addressKeys,
    ...openaiKeys,
    ...pacingKeys(8),
  }),
  vendor: { url: "https://api.openai.com/v1", keyVariables: ["OPENAI_API_KEY"] },
  problems: ({ model, api, effort, base_url, temperature = 0, stop = [] }) => [
    !base_url && temperature > 2 && "OpenAI takes a temperature from 0 to 2.",
    !base_url && stop.length > 4 && "OpenAI takes up to 4 stop strings.",
    !base_url && stop.length > 0 && /^o(3|4-mini)(-2|$)/.test(model) && `${model} rejects stop. Remove it.`,
    effort !== undefined && api !== "chat" && "effort needs api: chat.",
  ],
  open: async (spec, endpoint) => (await import("../clients/openai.js")).openOpenai(spec, endpoint),
});
