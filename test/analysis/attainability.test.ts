import { expect, it } from "vitest";
import { attainabilityProblem } from "../../src/analysis/hypotheses/attainability.js";

const problem = (test, sizes, alpha = 0.05) => attainabilityProblem({ test, alpha }, sizes);

it("refuses the paper's signed-rank test on five pairs, and names six", () => {
  expect(problem(["wilcoxon"], [5])).toMatch(/0\.0625.*smallest n that can is 6\./);
  expect(problem(["wilcoxon"], [6])).toBeUndefined();
  expect(problem(["t", "wilcoxon"], [6], 0.01)).toMatch(/is 8\./);
});

it("needs four items a tier for Mann-Whitney, since three give p = 2/20 at best", () => {
  expect(problem(["kruskal-wallis", "mann-whitney"], [3, 3])).toMatch(/mann-whitney.* 0\.1\..*is 4 per tier/);
  expect(problem(["mann-whitney"], [4, 4])).toBeUndefined();
  expect(problem(["mann-whitney"], [25, 3, 3])).toBeDefined();
});

it("needs two items for a t test, and does not fail on an empty tier", () => {
  expect(problem(["equivalence"], [1])).toMatch(/is 2\./);
  expect(problem(["kruskal-wallis"], [0, 20])).toBeDefined();
});
