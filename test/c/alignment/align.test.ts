import fc from "fast-check";
import { expect, it } from "vitest";
import { alignTokens } from "../../../src/c/alignment/align.js";
import { alignSequences } from "../../../src/c/alignment/sequences.js";
import { tokenize } from "../../../src/c/tokens.js";

it("follows names through indexing, compound assignment and another kind of loop", () => {
  const a = tokenize("b = 0; while (b < c) { a = a + *(int *)(p + (long)b * 4); b = b + 1; }");
  const b = tokenize("for (i = 0; i < n; i++) sum += values[i];");
  const names = alignTokens(a, b).flatMap(([i, j]) => (a[i].kind === "identifier" ? `${a[i].text}:${b[j].text}` : []));
  expect([...new Set(names)].sort()).toEqual(["a:sum", "b:i", "c:n", "p:values"]);
});

it("pairs only equal keys, in order, and all of a sequence that stands whole inside another", () => {
  const keys = fc.array(fc.constantFrom(..."abc"), { maxLength: 30 });
  fc.assert(
    fc.property(keys, keys, keys, (before, middle, after) => {
      const pairs = alignSequences(before, after);
      for (const [at, [i, j]] of pairs.entries()) {
        expect(before[i]).toBe(after[j]);
        if (at > 0) expect(i > pairs[at - 1][0] && j > pairs[at - 1][1]).toBe(true);
      }
      expect(alignSequences(middle, [...before, ...middle, ...after])).toHaveLength(middle.length);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("aligns sequences far too long for a full table", () => {
  const long = Array.from({ length: 100_000 }, (_, at) => String(at));
  const thinned = long.filter((_, at) => at % 10 !== 0);
  expect(alignSequences(long, thinned)).toHaveLength(90_000);
});
