import * as z from "zod";
import { remoteProvider } from "../remote-provider.js";
import {
  addressKeys,
  generationKeys,
  greedyProblem,
  greedyTemperature,
  openaiKeys,
  pacingKeys,
} from "../shared-keys.js";

/** A Text Generation Inference server that the user runs. */
export const tgi = remoteProvider({
  keys: z.strictObject({
    provider: z.literal("tgi"),
    ...generationKeys,
    ...addressKeys,
    base_url: addressKeys.base_url.unwrap(),
    ...pacingKeys(8),
    temperature: greedyTemperature,
    stop: openaiKeys.stop,
  }),
  problems: (spec) => [greedyProblem(spec)],
  open: async (spec, endpoint) => (await import("../clients/tgi.js")).openTgi(spec, endpoint),
});
