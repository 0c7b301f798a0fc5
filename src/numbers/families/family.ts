/** Decides how a value is printed. A `difference` has a sign. A `share` is a fraction, which noise can push past 0 or 1. */
export type Kind = "count" | "score" | "difference" | "share" | "p" | "usd" | "text";

export interface Statistic<K extends Kind = Kind> {
  kind: K;
  meaning: string;
  /** Marks prose that memfloor composes. Another release may word it differently, and that changes no result. */
  isWording?: true;
}

export interface Family {
  title: string;
  meaning: string;
  dimensions: readonly string[];
  statistics: Record<string, Statistic>;
}

const ofKind =
  <K extends Kind>(kind: K) =>
  (meaning: string): Statistic<K> => ({ kind, meaning });

export const count = ofKind("count");
export const score = ofKind("score");
export const difference = ofKind("difference");
export const share = ofKind("share");
export const p = ofKind("p");
export const usd = ofKind("usd");
export const text = ofKind("text");
export const wording = (meaning: string): Statistic<"text"> => ({ ...text(meaning), isWording: true });

/** `low` and `high`: the ends of the 95% interval of the statistic called `of`. */
export function interval<K extends Kind>(kind: (meaning: string) => Statistic<K>, of: string, method = "bootstrap") {
  return {
    low: kind(`Lower end of the 95% ${method} interval of \`${of}\`.`),
    high: kind(`Upper end of the 95% ${method} interval of \`${of}\`.`),
  };
}

/** How much better a refiner scores than the decompiler's own text. */
export const GAIN = {
  gain: difference("The arm's score minus that of intact Ghidra output, item by item."),
  "gain-low": difference("Lower end of the 95% bootstrap interval of `gain`."),
  "gain-high": difference("Upper end of the 95% bootstrap interval of `gain`."),
};

/** A mean of within-item differences. */
export const PAIRED = {
  estimate: difference("The mean of the items' differences."),
  ...interval(difference, "estimate"),
  p: p("Wilcoxon signed-rank p, two-sided."),
};

/** The minimum detectable effect. */
export const MDE = {
  mde: score("The smallest effect found with 80% power, by the paper's normal formula."),
  "mde-t": score("The same from the noncentral t, which holds at small n."),
};
