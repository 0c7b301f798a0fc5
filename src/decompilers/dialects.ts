// One line for each dialect. The exported name is the one that a view stores.
export { ghidra } from "./ghidra/dialect.js";
