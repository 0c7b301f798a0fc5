import type { Level } from "../study/vocabulary.js";

/** A variable of the source function: the truth that a refiner's name is scored against. */
export interface SourceVariable {
  name: string;
  kind: "parameter" | "local";
  /** An accepted other name, for the synonym ceiling. */
  synonym?: string;
}

/** The seven measures of the paper's Table 1. */
export const MEASURES = [
  "statements",
  "cyclomatic",
  "nesting",
  "parameters",
  "locals",
  "identifiers",
  "lines",
] as const;
export type Difficulty = Record<(typeof MEASURES)[number], number>;

/** Where a variable lives. A stack offset counts from the return address, as the digits of `local_1c` do. */
export interface Storage {
  name: string;
  /** As Ghidra prints it, such as `undefined4` or `char[16]`. */
  type: string;
  size: number;
  parameter: boolean;
  /** The whole register, such as `RDI` or `XMM0`. */
  register?: string;
  stack?: number;
}

/** One function as Ghidra printed it. Every address is the one that Ghidra shows, image base included. */
export interface PrintedFunction {
  name: string;
  address: number;
  text: string;
  variables: Storage[];
  /** The offsets in `text` of the casts, such as `(float)`, that copy bits between a float and an integer. */
  bitCasts: number[];
}

/** A section of the binary that holds data. */
export interface DataBlock {
  name: string;
  address: number;
  size: number;
  writable: boolean;
  /** Its first bytes. The rest are zero. */
  hex: string;
}

/** What Ghidra's text needs around it to run again. */
export interface Image extends Omit<PrintedFunction, "name" | "text"> {
  /** The flags with which the target unit was compiled, the level among them. */
  flags: string[];
  /** Every other function of the binary that the target reaches: helpers, split parts, callbacks. */
  callees: PrintedFunction[];
  /** The library functions that these texts name, each with the prototype that Ghidra assumed. */
  imports: { name: string; prototype: string }[];
  /** The global names in these texts. `_DAT_x`, a wider access to `DAT_x`, has an entry of its own. */
  globals: { name: string; address: number; size: number; type: string }[];
  /** Empty when no function refers to data. */
  blocks: DataBlock[];
  /** Cells of `blocks` that hold an address: of data, of a callee, or of the import called `symbol`. */
  pointers: { address: number; to: number; symbol?: string }[];
  /** The source's globals that the self-test uses too. The test unit defines them. */
  shared: { name: string; address: number; size: number }[];
  /** Operand and result sizes in bytes, for names such as `CONCAT44` and `SUB168`. */
  intrinsics: { name: string; inputs: number[]; output: number }[];
}

/** Ghidra's reading of one item at one level. */
export interface Decompilation {
  /** The target function as Ghidra printed it: the `intact` input. */
  text: string;
  /** Ghidra's name for the target. */
  name: string;
  /**
   * For each Ghidra variable that debug information ties to one source variable, that variable's index in
   * `Item.variables`. Null for imported text, which has no debug information.
   */
  sites: Record<string, number> | null;
  /** Absent for imported text, which has no binary. */
  image?: Image;
}

/** One C file: a target function, and a `main` that prints PASS and exits 0 when the target is right. */
export interface Item {
  tier: string;
  id: string;
  source: string;
  /** The target function's name in the source. */
  target: string;
  /** Parameters, then locals, each in declaration order. */
  variables: SourceVariable[];
  difficulty: Difficulty;
  levels: Partial<Record<Level, Decompilation>>;
}
