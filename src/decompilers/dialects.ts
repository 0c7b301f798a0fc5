// One line for each dialect. The exported name is the one that a view stores.
export { angr } from "./angr.js";
export { assembly } from "./assembly.js";
export { binaryNinja as binja } from "./binary-ninja.js";
export { ghidra } from "./ghidra/dialect.js";
export { ida } from "./ida/dialect.js";
