import * as z from "zod";
import { CONDITIONS, CONTRASTS, type Contrast } from "../ablation/catalog.js";
import { DIMENSIONS, levelProblem, METRICS, NAME, normalizeLevel, PAIRINGS } from "../base/vocabulary.js";
import { instrumentSpec } from "../execution/instruments/instrument-spec.js";
import { modelSpec } from "../models/model-spec.js";
import { MEASURE_NAMES } from "../scoring/score-call.js";

const name = z.string().regex(NAME, "must start with a letter, then hold up to 63 letters, digits, dots, - or _");

const named = <T extends z.ZodType>(value: T): z.ZodRecord<z.ZodString, T> => z.record(name, value);

/** A list without repeats. One value alone is a list of one. */
const listOf = <T extends z.ZodType>(value: T): z.ZodType<z.output<T>[]> =>
  z.preprocess(
    (given) => (typeof given === "string" ? [given] : given),
    z
      .array(value)
      .min(1)
      .refine((values) => new Set(values).size === values.length, "names one value twice"),
  );

const word = <const T extends readonly string[]>(words: T): z.ZodType<T[number]> =>
  z.preprocess((given) => (typeof given === "string" ? given.trim().toLowerCase() : given), z.enum(words));

/** YAML reads the typing mistake `02` as a number. */
const level = z.preprocess(
  (given) => (typeof given === "string" || typeof given === "number" ? normalizeLevel(String(given)) : given),
  z.string().refine((name) => !levelProblem(name), { error: ({ input }) => levelProblem(String(input)) }),
);
const alpha = z.number().gt(0).lt(0.5).default(0.05);

const tier = z.strictObject({
  levels: listOf(level),
  novel: z.boolean().default(false),
  /** The planned size of a tier whose items are written after registration. */
  items: z.int().positive().optional(),
});

const refineRun = z.strictObject({
  kind: z.literal("refine"),
  refiners: listOf(name),
  tiers: listOf(name),
  /** Each tier runs at those of its own levels that are in this list. If left out, `parsePlan` lists them all. */
  levels: listOf(level).default([]),
  conditions: listOf(word(CONDITIONS)).default(["intact", "alpha", "scrambled"]),
  draws: z.int().min(1).max(100).default(1),
  repeats: z.int().min(1).max(100).default(1),
  prompt: name.default("refine"),
  /** The run that this one executes again, on byte-identical prompts. */
  reexecutes: name.optional(),
});

const judgeRun = z.strictObject({
  kind: z.literal("judge"),
  of: name,
  judge: name,
  prompt: name.default("judge"),
});

const executeRun = z.strictObject({
  kind: z.literal("execute"),
  of: name,
  conditions: listOf(word(CONDITIONS)).default(["intact"]),
  instruments: z.array(name).default([]),
});

const subset = z.union([
  z.strictObject({ first: z.int().positive() }),
  z.strictObject({ items: named(z.array(z.string()).min(1)) }),
]);

const margin = z.number().positive().max(1);
const marginShare = z.number().gt(0).lt(1);
const baseline = word(["chance", "decompiler"]);

const analysis = z.strictObject({
  /** The first is primary. A pairing that is left out is not reported. */
  pairings: listOf(word(PAIRINGS)).default(["match", "site", "declaration"]),
  /** The first is primary. */
  metrics: listOf(word(METRICS)).default(["accepted", "cosine", "exact", "subtoken"]),
  alpha,
  /** The equivalence margin, as a share of the gain over chance. */
  margin_share: marginShare.default(0.25),
  /** A second margin, in units of the naming metric. If it is given, a change must be inside both. */
  margin: margin.optional(),
  /** What a naming gain is measured against in hypotheses and comparisons. The paper's is `decompiler`. */
  baseline: baseline.default("chance"),
  bootstrap: z.int().min(100).max(1_000_000).default(10_000),
  permutations: z.int().min(100).max(100_000).default(1000),
  failures: word(["zero-gain", "complete-case"]).default("zero-gain"),
  /** How to score a variable that a reply drops or leaves under its made-up name. The paper uses `as-written`. */
  unnamed: word(["zero-gain", "as-written"]).default("zero-gain"),
  /** Which item Figures 1 and 4 list: the first by name, or the one of median length. */
  listing: word(["first", "median"]).default("first"),
});

const TESTS = ["wilcoxon", "t", "equivalence", "mann-whitney", "kruskal-wallis"] as const;

const hypothesis = z.strictObject({
  statement: z.string().optional(),
  measure: word(MEASURE_NAMES).default("naming"),
  /**
   * A contrast between conditions; `gain`, refined minus raw when intact; `trend`, each item's slope of that gain
   * over O0 to O3; or `tiers`, that gain in each tier minus the next, on their common levels.
   */
  contrast: word(["gain", "trend", "tiers", ...(Object.keys(CONTRASTS) as Contrast[])]),
  /** Every test in this list must reject. */
  test: listOf(word(TESTS)),
  direction: word(["greater", "less", "none"]),
  /** The effect must pass this size in the stated direction. For `equivalence` it is the margin. */
  threshold: z.number().nonnegative().default(0),
  alpha,
  /** The refine run. Readability and correctness come from the first judge run and execute run of it. */
  run: name,
  refiner: name,
  /** One tier, or two or more in their predicted order for the contrast `tiers`. */
  tiers: listOf(name),
  /** Only this level, instead of all that the run has. */
  level: level.optional(),
  /** Another arm. The effect is then this arm's minus that one's, item by item. What it leaves out is as in this one. */
  against: z
    .strictObject({ run: name.optional(), refiner: name.optional(), tier: name.optional(), level: level.optional() })
    .optional(),
  subset: name.optional(),
  instrument: name.optional(),
  dimension: word(DIMENSIONS).default("overall"),
  /** Hypotheses without which this one is untestable. */
  requires: z.array(name).default([]),
});

/** A plan with every default written out. `readPlan` brings what a user typed to this form. */
export const planSchema = z.strictObject({
  format: z.literal(1).default(1),
  title: z.string().min(1),
  seed: z.int().default(0),
  budget_usd: z.number().nonnegative().default(0),
  /** An RFC 3161 authority that stamps each record. */
  timestamp_url: z.url({ protocol: /^https?$/ }).optional(),
  tiers: named(tier),
  refiners: named(modelSpec),
  judges: named(modelSpec).default({}),
  instruments: named(instrumentSpec).default({}),
  runs: named(z.discriminatedUnion("kind", [refineRun, judgeRun, executeRun])),
  subsets: named(subset).default({}),
  analysis: analysis.prefault({}),
  hypotheses: named(hypothesis).default({}),
});

/** The analysis of a study that 0.1.0 registered. A key that its plan leaves out keeps the default that it had then. */
const firstAnalysis = analysis.extend({
  pairings: listOf(word(PAIRINGS)).default(["site", "declaration"]),
  metrics: listOf(word(METRICS)).default(["cosine", "exact", "subtoken"]),
  margin_share: marginShare.optional(),
  margin: margin.default(0.05),
  baseline: baseline.default("decompiler"),
});
export const firstPlanSchema = planSchema.extend({ analysis: firstAnalysis.prefault({}) });

/** A registered plan. One that says nothing of `unnamed` was registered to score names as they are written. */
export const registeredPlanSchema = planSchema.extend({
  analysis: firstAnalysis.extend({ margin: margin.optional(), unnamed: analysis.shape.unnamed.default("as-written") }),
});

export type Plan = z.infer<typeof registeredPlanSchema>;
export type RefineRunSpec = z.infer<typeof refineRun>;
export type JudgeRunSpec = z.infer<typeof judgeRun>;
export type ExecuteRunSpec = z.infer<typeof executeRun>;
export type RunSpec = RefineRunSpec | JudgeRunSpec | ExecuteRunSpec;
export type Hypothesis = z.infer<typeof hypothesis>;
export type Subset = z.infer<typeof subset>;
