import type { Naming } from "./naming.js";

const PARAMETERS = ["arr", "n", "k", "target", "out", "size"];
const LOCALS = ["result", "i", "j", "count", "temp", "sum", "len", "value", "current", "total"];

/**
 * The negative control: a fixed list, by position. It counts declarations and reads nothing else, so the same place
 * gets the same name under every condition, also where scrambling declares one name twice.
 */
export const nameByPosition: Naming = ({ parameters, locals }, _definition, take) => [
  ...parameters.map(() => take(PARAMETERS)),
  ...locals.map(() => take(LOCALS)),
];
