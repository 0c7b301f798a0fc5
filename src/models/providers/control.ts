import * as z from "zod";
import { CONTROLS } from "../../base/vocabulary.js";
import { replied } from "../attempt.js";
import { defineProvider, FREE } from "../provider.js";

/** A rule-based refiner. It is a provider so that it takes the same path through a run as a model does. */
export const control = defineProvider({
  keys: z.strictObject({ provider: z.literal("control"), model: z.enum(CONTROLS) }),
  profile: ({ model }) => ({ kind: "control", label: `${model} (rule-based control)`, keyVariables: [], price: FREE }),
  async open({ model }) {
    const { refineByRule } = await import("../../controls/refine.js");
    return {
      async call({ code }) {
        const text = await refineByRule(model, code);
        return replied({ request: code, response: text }, { text, stop: "end", stopReason: "end", model, usage: null });
      },
      async close() {},
    };
  },
});
