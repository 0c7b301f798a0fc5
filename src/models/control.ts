import { refineByRule } from "../controls/refine.js";
import { replied } from "./attempt.js";
import type { Model } from "./model.js";
import type { SpecOf } from "./model-spec.js";

/** A rule-based refiner, behind the same interface as a model so that it takes the same path through a run. */
export function openControl({ model }: SpecOf<"control">): Model {
  return {
    async call({ code }) {
      const text = await refineByRule(model, code);
      return replied({ request: code, response: text }, { text, stop: "end", stopReason: "end", model, usage: null });
    },
    async close() {},
  };
}
