export { correctness } from "./correctness.js";
export { divergence } from "./divergence.js";
export { naming } from "./naming.js";
export { readability } from "./readability.js";
export { recall } from "./recall.js";
