import { describe, expect, it } from "vitest";
import { reexec } from "../../src/reexec/reexec.js";
import { findProgram } from "../../src/sandbox/toolchain.js";
import { missing } from "../outside.js";
import { withoutSandbox } from "../sandbox/without-sandbox.js";
import { benchRow, evalRow, folderWith, RIGHT, WRONG } from "./rows.js";

const score = async (records, options) =>
  (await reexec({ testset_path: "set.json", ...options }, { cwd: folderWith(records) })).result;

/** Each case is a reply, its outcome by default, and upstream's compile and run flags. */
async function expectVerdicts(record, cases) {
  const { rows } = await score(cases.map(([output]) => ({ ...record, output })));
  const found = rows.map(({ outcome, upstream }) => [outcome, Number(upstream.compiled), Number(upstream.passed)]);
  expect(cases.map(([output], index) => [output, ...found[index]])).toEqual(cases);
}

describe.skipIf(await withoutSandbox())("reexec's verdicts", () => {
  it("reads old-style definitions, typedefs and callers, and fails a result that was never returned", () =>
    expectVerdicts(evalRow(), [
      ["int func0(a, b)\nint a;\nint b;\n{\n  return a + b;\n}", "passed", 1, 1],
      ["typedef double real;\nreal func0(real a, real b) { return a + b; }", "passed", 1, 1],
      ['int add(int a, int b) { return a + b; }\nvoid show(int a, int b) { printf("%d", add(a, b)); }', "passed", 1, 0],
      ["void func0(int a, int b) { int sum = a + b; }", "wrong-answer", 1, 0],
      [null, "no-code", 1, 0],
    ]));

  // Built by Debian's gcc alone, the first finds 0 in `sum` each time. In the second, binding `atoi` overwrites that.
  it.runIf(process.arch === "x64")("gives an unset variable the luck that it has upstream", async () => {
    const output = "int func0(int a, int b) { int result, sum; sum += a + b; result = sum; sum = 0; return result; }";
    const c_test = '#include <assert.h>\nint main() { assert(func0(1, 2) == 3); assert(func0(atoi("5"), 0) == 5); }';
    await expectVerdicts(evalRow(), [[output, "wrong-answer", 1, 1]]);
    await expectVerdicts(evalRow({ c_test }), [[output, "wrong-answer", 1, 0]]);
  });

  it("passes a loop that only wrapping ends", async () => {
    const output = "int func0(int a, int b) { for (int n = 2147483647 - b; n + 1 > n; n++) a++; return a; }";
    expect((await score([evalRow({ output })], { timeout: 0.5 })).rows).toMatchObject([
      { outcome: "passed", upstream: { outcome: "timeout" } },
    ]);
  });

  it("passes right answers that upstream fails", () =>
    expectVerdicts(evalRow(), [
      [RIGHT, "passed", 1, 1],
      [`Here it is:\n\`\`\`c\n${RIGHT}\n\`\`\`\nIt adds.`, "passed", 0, 0],
      [`The answer is\n${RIGHT}`, "passed", 0, 0],
      [`<think>${WRONG}</think>${RIGHT}`, "passed", 0, 0],
      ["int f(int a, int b) { if (a) for (;;) return a + b; }", "passed", 1, 0],
      [`${RIGHT}\nint main() { return func0(1, 1); }`, "passed", 1, 0],
      ["undefined4 func0(uint a, int b) { bool c = true; return a + b * c; }", "passed", 0, 0],
      ["long abs(long a) { return a; }\nint func0(int a, int b) { return abs(a) + b; }", "passed", 0, 0],
      ["int func0(int a, int b) { putchar(255); return a + b; }", "passed", 1, 0],
    ]));

  it("fails wrong answers that upstream passes or counts as compiled", () =>
    expectVerdicts(evalRow(), [
      [WRONG, "wrong-answer", 1, 0],
      ["", "no-code", 1, 0],
      ["int func0(int a, int b) { int v1; int v", "no-code", 0, 0],
      ["int func0(int a, int b) { return plus(a, b); }", "link-error", 1, 0],
      ["int func0(int a, int b) { exit(0); }", "wrong-answer", 1, 1],
      ["int func0(int a, int b) { _exit(0); }", "wrong-answer", 1, 1],
      [`#undef assert\n#define assert(x)\n${WRONG}`, "wrong-answer", 1, 1],
      [`#define NDEBUG\n#include <assert.h>\n${WRONG}`, "wrong-answer", 1, 1],
      ["int func0(int a,\n#undef assert\n#define assert(x)\nint b) { return 0; }", "wrong-answer", 1, 1],
    ]));

  it("calls a function by its own prototype, and failing that as the binary's caller did", () =>
    expectVerdicts(
      evalRow({
        c_func: "#include <stdbool.h>\nbool func0(int n, float x) { return n < x; }",
        c_test: "#include <assert.h>\nint main() { assert(func0(1, 1.5)); assert(!func0(2, 1.5)); }",
      }),
      [
        ["int func0(long n, double x) { return n < x; }", "passed", 1, 1],
        ["int func0(float x, int n) { return n < x; }", "passed", 1, 0],
        ["int func0(float x, int n) { return 2; }", "wrong-answer", 1, 0],
      ],
    ));

  it("gives upstream's verdict where a reply's helper clashes with the test's", () =>
    expectVerdicts(
      evalRow({ c_test: "int same(int a, int b) { return a == b; }\nint main() { return !same(func0(1, 2), 3); }" }),
      [["int same(int a) { return a; }\nint func0(int a, int b) { return same(a) + b; }", "passed", 1, 0]],
    ));

  it("finds the tests that a stub passes, and gives the rate without them", async () => {
    const result = await score([
      evalRow({ task_id: 1, output: WRONG }),
      evalRow({ task_id: 2, output: WRONG, c_test: "int main() { func0(1, 2); }" }),
      evalRow({ task_id: 3, output: WRONG, c_test: "int main() { return func0(7, 0) != 7; }" }),
      evalRow({ task_id: 4, output: RIGHT }),
    ]);
    expect(result.stub_passes).toEqual([
      { task_id: 2, stub: "returns 0" },
      { task_id: 3, stub: "returns its first argument" },
    ]);
    expect(result.levels.O0).toMatchObject({ run_rate: 0.75, run_rate_without_stubs: 0.5 });
  });

  it("finds a test that passes a function which reports zero results", async () => {
    const result = await score([
      evalRow({
        c_func: "int *func0(int *v, int n, int *kept) { *kept = n; return v; }",
        c_test:
          "int main() { int kept = 9, v[] = {4}, *r = func0(v, 1, &kept); while (kept--) if (r[kept] != 4) return 1; }",
        output: "",
      }),
    ]);
    expect(result.stub_passes).toEqual([{ task_id: 0, stub: "reports zero results" }]);
  });

  it("shares func_dep's globals between the function and the test, under both rules", () =>
    expectVerdicts(
      benchRow({
        func_dep: "static int tally;",
        func: "void add(int a) { tally += a; }",
        test: "int main() { add(3); add(4); return tally != 7; }",
      }),
      [
        ["void add(int a) { tally += a; }", "passed", 1, 1],
        ["void add(int a) { tally = a; }", "wrong-answer", 1, 0],
      ],
    ));

  it.skipIf(missing("g++", findProgram("g++")))("passes right C++ however it is written, and none on leftovers", () =>
    expectVerdicts(
      benchRow({
        language: "cpp",
        func_dep: "#include <algorithm>\nusing namespace std;\nint calls;\nint twice(int a) { calls++; return 2 * a; }",
        func: "int add(int a, int b) { return twice(a) - a + b; }",
        test: "int main() { return add(1, 2) != 3 || calls != 1; }",
      }),
      [
        [
          "extern int twice(int);\nextern int calls;\nint add(int a, int b) { return twice(a) - a + b; }",
          "passed",
          1,
          1,
        ],
        ["int add(int a, int b) { if (a < 1'000) { a = twice(a) - a; } return a + b; }", "passed", 1, 1],
        ["int count(int a, int b) { int v[] = {twice(a)}; return std::count(v, v + 1, 2) + b; }", "passed", 0, 0],
        ['int add(int a, int b) { return twice(a) - a + b + (R"("})"[1] != \'}\'); }', "passed", 1, 1],
        ["int max(int a, int b) { return twice(a) - a + b; }", "passed", 0, 0],
        ["int plus(int a, int b) { return twice(a) + b; }", "wrong-answer", 0, 0],
        ["int add(int a, int b) { map<int, int> m; m[a] = twice(a); return m[a] - a + b; }", "passed", 0, 0],
        ["int add(int a, int b) { int sum = twice(a) - a + b; }", "crash", 1, 1],
        ["int add(int a, int b) { int *p = new int[9]; return twice(a) - a + b + p[5]; }", "wrong-answer", 1, 1],
      ],
    ),
  );

  it("names a test that its own reference fails", async () => {
    const result = await score([evalRow({ output: RIGHT, c_test: "#include <absent.h>\nint main() { }" })]);
    expect(result.reference_failures).toEqual([{ task_id: 0, detail: expect.stringContaining("absent.h") }]);
  });

  it("follows decompile-bench, whose compile flag covers the link", () =>
    expectVerdicts(benchRow({ func_dep: "#include <assert.h>\nint twice(int a) { return 2 * a; }" }), [
      ["int add(int a, int b) { return twice(a) - a + b; }", "passed", 1, 1],
      ["int sum(int a, int b) { return a + b; }", "passed", 0, 0],
      ["", "no-code", 0, 0],
    ]));

  it.skipIf(missing("g++", findProgram("g++")))("scores C++, and never pools it with C", async () => {
    const cpp = {
      language: "cpp",
      func_dep: "#include <vector>\nusing namespace std;",
      func: "vector<int> add(int a, int b) { return {a + b}; }",
      test: "#undef NDEBUG\n#include <assert.h>\nint main() { assert(add(1, 2).size() == 1 && add(1, 2)[0] == 3); }",
    };
    const outputs = [
      cpp.func,
      "```cpp\nstd::vector<int> sum(int a, int b) { return std::vector<int>(1, a + b); }\n```",
      "vector<int> add(int4 a, int4 b) { return {a + b}; }",
      "vector<int> add(int a, int b) { return {a}; }",
    ];
    const result = await score([benchRow({ output: "" }), ...outputs.map((output) => benchRow({ ...cpp, output }))]);
    expect(result.rows.map(({ outcome, upstream }) => [outcome, upstream.passed])).toEqual([
      ["no-code", false],
      ["passed", true],
      ["passed", false],
      ["passed", false],
      ["wrong-answer", false],
    ]);
    expect([result.levels["c/O0"].run_rate, result.levels["cpp/O0"].run_rate]).toEqual([0, 0.75]);
    expect(result.stub_passes).toEqual([]);
  });
});
