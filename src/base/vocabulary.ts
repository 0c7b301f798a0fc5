import { InputError } from "./errors.js";

/** The name of one view of an item, such as `O2`, `clang-O2` or `arm-O0`. */
export type Level = string;

/** The levels that `corpus build` can compile. */
export const GCC_LEVELS = ["O0", "O1", "O2", "O3", "Os"] as const;
export type GccLevel = (typeof GCC_LEVELS)[number];

export const CONDITIONS = [
  "intact",
  "alpha",
  "scrambled",
  "scrambled-typed",
  "opaque",
  "operations",
  "signature",
] as const;
export type Condition = (typeof CONDITIONS)[number];

/** Each contrast is the score under its first condition minus the score under its second. */
export const CONTRASTS = {
  "type-prefixes": ["intact", "alpha"],
  dataflow: ["alpha", "scrambled"],
  both: ["intact", "scrambled"],
  "within-class": ["intact", "scrambled-typed"],
  "prefix-removal": ["intact", "opaque"],
  operations: ["intact", "operations"],
  statements: ["intact", "signature"],
} as const satisfies Record<string, readonly [Condition, Condition]>;
export type Contrast = keyof typeof CONTRASTS;

export const PAIRINGS = ["declaration", "site"] as const;
export type Pairing = (typeof PAIRINGS)[number];

export const METRICS = ["cosine", "exact", "subtoken"] as const;
export type Metric = (typeof METRICS)[number];

export const CONTROLS = ["dataflow", "prior", "echo"] as const;
export type Control = (typeof CONTROLS)[number];

/** How far a result was fixed in advance, from strongest to weakest. */
export const STANDINGS = ["pre-registered", "registered extension", "exploratory"] as const;
export type Standing = (typeof STANDINGS)[number];

export const DIMENSIONS = ["naming", "structure", "comments", "overall"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** The arm that is Ghidra's own text. No refiner may take this name. */
export const RAW_ARM = "raw";

/** `O2`, `o2` and `-O2` are one level. */
export function findGccLevel(spelling: string): GccLevel | undefined {
  const bare = spelling.trim().replace(/^-/, "").toLowerCase();
  return GCC_LEVELS.find((level) => level.toLowerCase() === bare);
}

export function parseLevel(spelling: string): Level {
  const level = findGccLevel(spelling);
  if (!level) throw new InputError(`"${spelling}" is not an optimisation level. Use one of ${GCC_LEVELS.join(", ")}.`);
  return level;
}
