import { InputError } from "./errors.js";

export const LEVELS = ["O0", "O1", "O2", "O3", "Os"] as const;
export type Level = (typeof LEVELS)[number];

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

export const DIMENSIONS = ["naming", "structure", "comments", "overall"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** The arm that is Ghidra's own text. No refiner may take this name. */
export const RAW_ARM = "raw";

/** `O2`, `o2` and `-O2` are one level. */
export function findLevel(spelling: string): Level | undefined {
  const bare = spelling.trim().replace(/^-/, "").toLowerCase();
  return LEVELS.find((level) => level.toLowerCase() === bare);
}

export function parseLevel(spelling: string): Level {
  const level = findLevel(spelling);
  if (!level) throw new InputError(`"${spelling}" is not an optimisation level. Use one of ${LEVELS.join(", ")}.`);
  return level;
}
