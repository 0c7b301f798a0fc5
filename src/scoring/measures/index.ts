export { correctness } from "./correctness.js";
export { divergence } from "./divergence.js";
export { fieldNames as "field-names" } from "./field-names.js";
export { functionName as "function-name" } from "./function-name.js";
export { naming } from "./naming.js";
export { readability } from "./readability.js";
export { recall } from "./recall.js";
export { structNames as "struct-names" } from "./struct-names.js";
