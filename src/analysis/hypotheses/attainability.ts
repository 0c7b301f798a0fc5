import { match } from "ts-pattern";
import { range } from "../../base/collections.js";
import type { Hypothesis } from "../../plan/schema.js";
import { kruskalWallis } from "../../stats/kruskal-wallis.js";
import { mannWhitneyU } from "../../stats/mann-whitney.js";
import { smallestSignedRankP } from "../../stats/signed-rank.js";

/** Groups of these sizes that do not overlap: the strongest evidence that ranks can give. */
function separated(sizes: readonly number[]): number[][] {
  let next = 0;
  return sizes.map((size) => range(size).map(() => next++));
}

function smallestP(test: Hypothesis["test"][number], sizes: readonly number[]): number {
  const fewest = Math.min(...sizes);
  if (fewest < 1) return 1;
  return match(test)
    .with("wilcoxon", () => smallestSignedRankP(fewest))
    .with("t", "equivalence", () => (fewest < 2 ? 1 : 0))
    .with("kruskal-wallis", () => kruskalWallis(separated(sizes)).p)
    .with("mann-whitney", () => {
      const groups = separated(sizes);
      return Math.max(...groups.slice(1).map((group, index) => mannWhitneyU(groups[index] ?? [], group).p));
    })
    .exhaustive();
}

/**
 * Why no data could confirm a hypothesis with `sizes` items in its tiers, or undefined when some could. The paper
 * registered a signed-rank test on five pairs, whose p cannot fall under 0.0625.
 */
export function attainabilityProblem(hypothesis: Hypothesis, sizes: readonly number[]): string | undefined {
  const { test: tests, alpha } = hypothesis;
  const blocked = (counts: readonly number[]) => tests.find((test) => smallestP(test, counts) >= alpha);
  const test = blocked(sizes);
  if (!test) return undefined;
  let least = 1;
  while (blocked(sizes.map((size) => Math.max(size, least)))) least++;
  return (
    `its ${test} test cannot reach p < ${alpha} with n = ${sizes.join(" and ")}: ` +
    `the smallest p there is ${Number(smallestP(test, sizes).toPrecision(3))}. ` +
    `The smallest n that can is ${least}${sizes.length > 1 ? " per tier" : ""}.`
  );
}
