import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { mayDependOnWrapping } from "../../src/c/overflow.js";
import { scratch } from "../memfloor.js";
import { withoutGcc } from "../outside.js";

it.each([
  ["return n + 1 < n;", true],
  ["return (c ? n + 1 : 0) < n;", true],
  ["return n * m / m == n;", true],
  ["if (n * 65536) return 1;", true],
  ["return abs(n) < 0;", true],
  ["return n + 1 == INT_MIN;", true],
  ["return MAX(n + 1, n);", true],
  ["\n#define NEXT n + 1\nreturn NEXT < n;", true],
  ["for (int i = 0; i < n; i++) sum += a[i] - b;", false],
  ["if (a[i + 1] < a[2 * i] && n % 2 == -1) n = m - 1;", false],
  ["char **p = malloc(n * sizeof(char *)); return **p > f(n - 1);", false],
])("says whether wrapping may matter in %s", (body, expected) => {
  expect(mayDependOnWrapping(`int f(int n) { ${body} }`)).toBe(expected);
});

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(..."a a a b b wide 1 2 -1 65536 4L 2147483647 INT_MIN (1<<31)".split(" ")),
    fc
      .tuple(tie("expression"), fc.constantFrom(..."+ + - - * * < >= == & &&".split(" ")), tie("expression"))
      .map((parts) => parts.join(" ")),
    fc
      .tuple(fc.constantFrom(..." - ! ~ (long) (unsigned) (_Bool) abs".split(" ")), tie("expression"))
      .map(([before, inner]) => `(${before}(${inner}))`),
    tie("expression").map((inner) => `(${inner}) / 2`),
  ),
}));

it.skipIf(withoutGcc())("misses no expression that gcc computes otherwise with -fwrapv", () => {
  const functions = [...new Set(fc.sample(expression, { seed: 1, numRuns: 2500 }))].map(
    (text, at) => `long f${at}(int a, int b, long wide) { return ${text}; }`,
  );
  const source = `#include <limits.h>\n#include <stdio.h>\n#include <stdlib.h>\n${functions.join("\n")}
    long (*all[])(int, int, long) = {${functions.map((_, at) => `f${at}`)}};
    int edges[] = {0, 1, -1, 65536, 1 << 30, 2147483647, -2147483647 - 1};
    int main() {
      for (int f = 0; f < ${functions.length}; f++, puts(""))
        for (int i = 0; i < 49; i++) printf("%ld ", all[f](edges[i / 7], edges[i % 7], edges[i % 5]));
    }`;
  const program = join(scratch(), "program");
  const [plain, wrapping] = ["-fno-wrapv", "-fwrapv"].map((flag) => {
    execFileSync("gcc", ["-w", "-O0", flag, "-x", "c", "-", "-o", program], { input: source });
    return String(execFileSync(program)).split("\n");
  });
  const differing = functions.filter((_, at) => plain[at] !== wrapping[at]);
  expect(differing.length).toBeGreaterThan(0);
  expect(differing.filter((code) => !mayDependOnWrapping(code))).toEqual([]);
});
