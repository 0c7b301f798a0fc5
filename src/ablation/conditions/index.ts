import type { Condition } from "../../base/vocabulary.js";
import type { Ablation } from "../condition.js";
import { alpha } from "./alpha.js";
import { intact } from "./intact.js";
import { opaque } from "./opaque.js";
import { operations } from "./operations.js";
import { scrambled } from "./scrambled.js";
import { scrambledTyped } from "./scrambled-typed.js";
import { signature } from "./signature.js";

export const ABLATIONS: Record<Condition, Ablation> = {
  intact,
  alpha,
  scrambled,
  "scrambled-typed": scrambledTyped,
  opaque,
  operations,
  signature,
};
