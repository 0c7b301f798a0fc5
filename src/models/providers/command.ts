import * as z from "zod";
import { defineProvider, FREE } from "../provider.js";
import { pacingKeys, variableName } from "../shared-keys.js";

/** The user's own program. */
export const command = defineProvider({
  keys: z.strictObject({
    provider: z.literal("command"),
    command: z.array(z.string()).min(1),
    /** Further files that the command depends on, such as modules. The registration covers them with its script. */
    files: z.array(z.string()).optional(),
    input: z.enum(["prompt", "code"]).default("prompt"),
    /** The variables holding keys that the command may see. Every other key is withheld. */
    keys_env: z.array(variableName).default([]),
    ...pacingKeys(2),
  }),
  profile: ({ command, keys_env }) => ({
    kind: "command",
    label: command.join(" "),
    // A command that is given a key is assumed to send its prompts somewhere.
    host: keys_env.length > 0 ? "command" : undefined,
    keyVariables: keys_env,
    price: FREE,
  }),
  open: async (spec, options) => (await import("../clients/command.js")).openCommand(spec, options),
});
