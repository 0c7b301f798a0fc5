import { describe, expect, it } from "vitest";
import { withEngine } from "../../../src/execution/engine.js";
import { findProgram } from "../../../src/sandbox/toolchain.js";
import { missing } from "../../outside.js";
import { withoutSandbox } from "../../sandbox/without-sandbox.js";

const STD = "#include <algorithm>\nusing namespace std;";
const TEST = "#undef NDEBUG\n#include <assert.h>\nint main() { assert(f(1) == 2); }";

/** Headers, a function, the outcome that plain g++ gives, and whether it can be in a batch. */
const CASES = [
  ["", "int f(int x) { return x + 1; }", "passed", true],
  ["", "int f(int x) { if (x) return 2 3; else }", "compile-error"],
  ["", "struct S { int n = 1; }; int f(int x) { return x + S().n; }", "passed", true],
  ["", "int f(int x) { return x + S().n; }", "compile-error"],
  ["", "int f(int x) { assert(x); return 2; }", "compile-error"],
  ["", "int f(int x) { return std::max(x, 2); }", "compile-error"],
  ["", "int f(int x) { return std::max(x, 2); }\n#include <algorithm>", "compile-error"],
  ["", "int g(int); int f(int x) { return g(x); }", "link-error"],
  ["", "int boom = *(int *)0; int f(int x) { return 2; }", "crash", false],
  [STD, "int f(int x) { return max(x, 2); }", "passed", true],
  [STD, "int f(int x) { return min(x, 2); }", "wrong-answer", true],
  [STD, "int count = 1; int f(int x) { return x + count; }", "compile-error"],
  [STD, "int count(int x) { return x; } int f(int x) { return count(x) + 1; }", "passed", false],
  [STD, "int f(int x) { sort(x, x); return 2; }", "compile-error"],
  [STD, "int f(int y) { sort(y, y); return 2; }", "compile-error"],
  ["#include <algorithm>", "int f(int x) { return max(x, 2); }", "compile-error"],
];

describe.skipIf(missing("g++", findProgram("g++")) || (await withoutSandbox()))("C++ in batches", () => {
  it.each([true, false])("gives each program its own outcome, with the fast path: %s", async (fast) => {
    const found = await withEngine({ fast }, (engine) =>
      Promise.all(
        CASES.map(async ([headers, code, , batched]) => {
          const program = { language: "cpp", headers, code: `${code}\n${TEST}` };
          const [{ verdict }, { executable }] = await Promise.all([engine.trial(program), engine.build(program)]);
          return [headers, code, verdict.outcome, fast && executable ? "name" in executable : batched];
        }),
      ),
    );
    expect(found).toEqual(CASES.map(([headers, code, outcome, batched]) => [headers, code, outcome, batched]));
  });
});
