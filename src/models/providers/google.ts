import * as z from "zod";
import { listing, remoteProvider } from "../remote-provider.js";
import { addressKeys, generationKeys, pacingKeys, samplingSettings } from "../shared-keys.js";

export const google = remoteProvider({
  keys: z.strictObject({
    provider: z.literal("google"),
    ...generationKeys,
    ...addressKeys,
    ...pacingKeys(8),
    thinking: z.enum(["minimal", "low", "medium", "high"]).optional(),
    batch: z.boolean().default(false),
  }),
  vendor: {
    url: "https://generativelanguage.googleapis.com",
    keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
    // As listed on 2027-01-02.
    catalog: new Map([
      ["gemini-3.5-flash", listing(1.5, 9, 65_536, "minimal", "low", "medium", "high")],
      ["gemini-3.6-flash", listing(1.5, 7.5, 65_536, "minimal", "low", "medium", "high")],
      ["gemini-3.7-flash", listing(1.5, 7.5, 65_536, "low", "medium", "high")],
    ]),
  },
  problems(spec) {
    const { model, temperature = 0, thinking } = spec;
    const version = /gemini-(\d+)(?:\.(\d+))?/.exec(model);
    const isAtLeast = (major: number, minor: number): boolean =>
      version !== null && (Number(version[1]) - major || Number(version[2] ?? 0) - minor) >= 0;
    return [
      ...(isAtLeast(3, 6) ? samplingSettings(spec).map((key) => `${model} ignores ${key}. Remove it.`) : []),
      spec.batch &&
        spec.extra_body !== undefined &&
        "A batch of Gemini calls takes no extra_body. Remove one of the two.",
      temperature > 2 && `${model} takes a temperature from 0 to 2.`,
      version !== null &&
        !isAtLeast(3, 0) &&
        thinking !== undefined &&
        `${model} has no thinking levels. Remove thinking.`,
    ];
  },
  open: async (spec, endpoint) => (await import("../clients/google.js")).openGoogle(spec, endpoint),
});
