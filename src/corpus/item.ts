import type { Level } from "../base/vocabulary.js";
import type { Image } from "../decompilers/ghidra/image.js";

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
