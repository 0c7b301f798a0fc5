// One line for each condition.
export { alpha } from "./alpha.js";
export { intact } from "./intact.js";
export { opaque } from "./opaque.js";
export { operations } from "./operations.js";
export { scrambled } from "./scrambled.js";
export { scrambledTyped } from "./scrambled-typed.js";
export { signature } from "./signature.js";
