import * as z from "zod";
import { CONTROLS } from "../../base/vocabulary.js";
import { replied } from "../attempt.js";
import { defineProvider, FREE } from "../provider.js";

/** A rule-based refiner. It is a provider so that it takes the same path through a run as a model does. */
export const control = defineProvider({
  keys: z.strictObject({ provider: z.literal("control"), model: z.enum([...CONTROLS, "memoriser"]) }),
  profile: ({ model }) => ({ kind: "control", label: `${model} (rule-based control)`, keyVariables: [], price: FREE }),
  async open({ model }, { seenItems }) {
    const { refineByRule } = await import("../../controls/refine.js");
    const { memoriserOf } = await import("../../controls/memoriser.js");
    const refine = model === "memoriser" ? memoriserOf((await seenItems?.()) ?? []) : refineByRule.bind(null, model);
    return {
      async call({ code }) {
        const text = refine(code);
        return replied({ request: code, response: text }, { text, stop: "end", stopReason: "end", model, usage: null });
      },
      async close() {},
    };
  },
});
