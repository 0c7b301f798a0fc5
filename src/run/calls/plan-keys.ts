import { profileOf } from "../../models/model-spec.js";
import type { Plan } from "../../plan/schema.js";

/** Every variable that holds a key for one of the plan's models, whatever it is called. */
export function keysOf({ refiners, judges }: Plan): string[] {
  return [...Object.values(refiners), ...Object.values(judges)].flatMap((spec) => profileOf(spec).keyVariables);
}
