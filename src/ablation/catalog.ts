import { present } from "../base/collections.js";
import type { Ablation } from "./ablation.js";
import * as conditions from "./conditions/index.js";

const ABLATIONS = Object.values(conditions).sort((a, b) => a.order - b.order);
type KnownAblation = (typeof ABLATIONS)[number];

export type Condition = KnownAblation["name"];
export const CONDITIONS: readonly Condition[] = ABLATIONS.map(({ name }) => name);

export type Contrast = KnownAblation["contrasts"][number]["name"];
type ContrastSides = readonly [Condition, Condition];

/** Each contrast is the score under its first condition minus the score under its second. */
export const CONTRASTS = Object.fromEntries(
  ABLATIONS.flatMap(({ name, contrasts }) =>
    contrasts.map((contrast): [Contrast, ContrastSides] => [contrast.name, [contrast.from, name]]),
  ),
) as Record<Contrast, ContrastSides>;

export function ablationOf(condition: Condition): Ablation {
  return present(
    ABLATIONS.find(({ name }) => name === condition),
    `one of the conditions ${CONDITIONS.join(", ")}`,
  );
}
