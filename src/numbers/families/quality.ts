import { count, difference, type Family, GAIN, interval, PAIRED, p, score, share, text, wording } from "./family.js";

/** Readability and correctness. Here `run` is the judge, execute or ratings run, and the level `all` is every level. */
export const QUALITY = {
  readability: {
    title: "Readability",
    meaning: "The judge's scores, from 1 to 5. Single levels are given for `intact` and `overall`.",
    dimensions: ["run", "arm", "tier", "condition", "level", "dimension"],
    statistics: {
      score: score("The mean over levels, then items. A call with no function counts as the plan's `failures` says."),
      ...interval(score, "score"),
      ...GAIN,
      gated: score("The mean over the rated functions that pass their test. Given once they have been executed."),
    },
  },
  judging: {
    title: "Outcomes of judging",
    meaning: "What became of every function meant for the judge; n counts functions.",
    dimensions: ["run", "arm", "tier", "condition"],
    statistics: {
      rated: count("Functions with valid scores."),
      "nothing-to-rate": count("Calls that returned no function."),
      "invalid-reply": count("Functions for which the judge gave no valid scores."),
    },
  },
  calibration: {
    title: "A person against the judge",
    meaning: "One rater's scores beside the judge's, on the same functions; n counts pairs of raw and refined.",
    dimensions: ["run", "tier", "dimension"],
    statistics: {
      "human-raw": score("The rater's mean for raw Ghidra."),
      "human-refined": score("The rater's mean for refined output."),
      "human-gap": difference("The rater's refined minus raw."),
      "judge-raw": score("The judge's mean for raw Ghidra."),
      "judge-refined": score("The judge's mean for refined output."),
      "judge-gap": difference("The judge's refined minus raw."),
      "gap-ratio": score("The judge's gap over the rater's."),
      spearman: score("Spearman's correlation of rater and judge, over both functions of every pair."),
      "mean-abs-difference": score("Their mean absolute difference, over the same."),
    },
  },
  retest: {
    title: "Test and retest",
    meaning: "The rater against themselves, on the functions shown twice; n counts scores.",
    dimensions: ["run"],
    statistics: {
      spearman: score("Spearman's correlation of the first and second scores."),
      "mean-abs-difference": score("Their mean absolute difference."),
      exact: share("Scores that were the same both times."),
    },
  },
  correctness: {
    title: "Correctness",
    meaning: "Candidates that recompile and pass their item's test; n counts all candidates, failed calls too.",
    dimensions: ["run", "arm", "tier", "condition", "level"],
    statistics: {
      compiled: count("Candidates that recompile."),
      passed: count("Candidates that pass."),
      rate: share("`passed` over n."),
      ...interval(share, "rate", "Wilson"),
    },
  },
  discordance: {
    title: "Discordant pairs",
    meaning: "A refiner's first reply against raw Ghidra for the same item and level; n counts pairs.",
    dimensions: ["run", "refiner", "tier", "condition", "level"],
    statistics: {
      "only-raw": count("Pairs in which only raw Ghidra passes."),
      "only-refined": count("Pairs in which only the reply passes."),
      p: p("Exact McNemar p, two-sided. At `all` it treats an item's levels as independent."),
    },
  },
  failure: {
    title: "Causes of failure",
    meaning: "Why candidates did not pass; n counts all candidates.",
    dimensions: ["run", "arm", "tier", "condition"],
    statistics: {
      "no-code": count("No function to compile."),
      "compile-error": count("Did not compile."),
      "link-error": count("Did not link."),
      "wrong-answer": count("Failed the test."),
      crash: count("Crashed."),
      timeout: count("Ran out of time."),
    },
  },
  disguise: {
    title: "Bias of the harness",
    meaning: "Passes that are lost when a candidate is only disguised; n counts the candidates that passed.",
    dimensions: ["run", "arm", "tier"],
    statistics: {
      renamed: count("Lost when the function is renamed."),
      commented: count("Lost when comments are added."),
      fenced: count("Lost inside a Markdown fence."),
    },
  },
  grade: {
    title: "Graded correctness",
    meaning: "A graded instrument's score for the intact arms, from 0 to 1.",
    dimensions: ["run", "arm", "tier", "instrument", "level"],
    statistics: { score: score("The mean over the candidates that it could score, item by item.") },
  },
  gate: {
    title: "Instrument gates",
    meaning: "Whether a graded instrument tells a refiner from raw Ghidra; n counts pairs.",
    dimensions: ["run", "refiner", "tier", "instrument"],
    statistics: {
      scorable: count("Pairs in which it scored both arms."),
      applicability: share("`scorable` over n."),
      informative: share("Scorable pairs whose grades differ by more than epsilon."),
      ceiling: share("Scorable pairs with both grades at the maximum."),
      "min-applicability": share("The registered least `applicability`."),
      "min-informative": share("The registered least `informative`."),
      "max-ceiling": share("The registered bound that `ceiling` must stay under."),
      status: text("`pass` or `fail`."),
    },
  },
  trend: {
    title: "Trend over levels",
    meaning: "Each item's slope of the intact gain per step from O0 to O3, in naming, readability or correctness.",
    dimensions: ["run", "refiner", "tier", "measure"],
    statistics: { ...PAIRED, "p-holm": p("`p` after Holm's adjustment over this refiner's tiers.") },
  },
} as const satisfies Record<string, Family>;

export const VERDICTS = {
  hypothesis: {
    title: "Hypotheses",
    meaning: "Each registered hypothesis, decided by its registered test and no other.",
    dimensions: ["hypothesis"],
    statistics: {
      verdict: text("`confirmed`, `refuted`, `undecided`, `untestable`, or `pending` while a run is missing."),
      statement: wording("The hypothesis, as the plan words it or as its settings read."),
      basis: wording("The reason for the verdict, in plain words."),
      caveats: wording("Failed preflight checks, failed calls, missing scores and a pairing that decides otherwise."),
      run: text("The refine run that it is about."),
      refiner: text("The refiner that it is about."),
      "other-run": text("For a difference between two arms: the run of the arm that is subtracted."),
      "other-refiner": text("The refiner of that arm."),
      tests: text("Its deciding tests."),
      estimate: difference("The effect. Over three tiers or more, the first minus the last."),
      ...interval(difference, "estimate"),
      p: p("The largest p of its deciding tests."),
    },
  },
} as const satisfies Record<string, Family>;
