import { describe, expect, it } from "vitest";
import { testCandidates } from "../../src/execution/study/test-candidates.js";
import { reexec } from "../../src/reexec/reexec.js";
import { evalRow, folderWith } from "../reexec/rows.js";
import { withoutSandbox } from "../sandbox/without-sandbox.js";
import { candidatesOf, itemOf, OPTIONS, tier } from "./study/items.js";

const THIRD = "int f(int a, int b, int n) { return n; }";

/** Each case is a reference `f`, a condition that its test checks, a reply, and the outcome that C's rules give it. */
const CASES = [
  ["float f(float x) { return x / 2; }", "f(3) == 1.5", "double half(double x) { return x / 2; }", "passed"],
  ["double f(double x) { return x / 2; }", "f(3) == 1.5", "float half(float x) { return x / 2; }", "passed"],
  ["float f(float x) { return x / 2; }", "f(3) == 1.5", "double third(double x) { return x / 3; }", "wrong-answer"],
  ["int f(int n) { return n / 2; }", "f(-8) == -4", "long half(long n) { return n / 2; }", "passed"],
  ["int f(int n) { return 2 * n; }", "f(4) == 8", "typedef double real;\nreal g(real x) { return x + x; }", "passed"],
  [
    "float f(float); float f(float x) { return x / 2; }",
    "f(3) == 1.5",
    "double g(double x) { return x / 2; }",
    "passed",
  ],
  ["int f(a) int a; { return a + 1; }", "f(1) == 2", "int g(n) int n; { return n + 1; }", "passed"],
  // An old-style definition receives a float as a double.
  ["float f(float x) { return x / 2; }", "f(3) == 1.5", "float g(x) float x; { return x / 2; }", "passed"],
  [
    "float f(x, p) float x, *p; { return x; }",
    "f(1.5f, NULL) == 1.5",
    "float g(x, p) float *p, x; { return x; }",
    "passed",
  ],
  // A function's result may be a type that is defined on the spot.
  ...[
    ["static enum { NO, YES = 1 << 0 } h(int n) { return YES; }\nint g(int n) { return n + h(n); }", "passed"],
    ["struct box { int n; } h(int n) { return (struct box){n}; }\nint g(int n) { return h(n).n + 1; }", "passed"],
    ["enum { NO, YES } h(int n) { int r = n + 1; }\nint g(int n) { return h(n); }", "wrong-answer"],
    // What a reply takes for granted: its own header, C23, and GNU's functions.
    ['#include "g.h"\nint g(int n) { constexpr uint_fast8_t one = 1; return n + one; }', "passed"],
    ['#define _GNU_SOURCE\n#include <string.h>\nint g(int n) { return n + (*strcasestr("aB", "b") == 66); }', "passed"],
    // A helper that is called by another type gives no result of that type.
    ["void h(int n) { int r = n + 1; }\nint g(int n) { return ((int (*)(int))h)(n); }", "wrong-answer"],
    ["int g(int n) { return h(n); }\nvoid h(int n) { int r = n + 1; }", "wrong-answer"],
    ["int h(double x) { return 0; }\nint g(int n) { return ((double (*)(double))h)(n + 1); }", "wrong-answer"],
    ["void h(int *n) { ++*n; }\nint g(int n) { ((int (*)(int *))h)(&n); return n; }", "passed"],
  ].map((row) => ["int f(int n) { return n + 1; }", "f(1) == 2", ...row]),
  // The calling convention passes integers and floats in separate registers, so their order is not in the binary.
  [
    "int f(int n, float x) { return n < x; }",
    "f(1, 1.5) && !f(2, 1.5)",
    "int g(float x, int n) { return n < x; }",
    "passed",
  ],
  // Without -fwrapv, gcc folds this comparison to 0 even at -O0.
  [
    "int f(int n) { return n == 2147483647; }",
    "f(2147483647) && !f(1)",
    "int g(int n) { return n + 1 < n; }",
    "passed",
  ],
  ["bool f(int n) { return n > 2; }", "f(3) && !f(2)", "int g(int n) { return n > 2; }", "passed"],
  ["bool f(int n) { return n > 2; }", "(f(3) ? !f(2) : 0)", "int g(int n) { return 2; }", "wrong-answer"],
  ["int f(int n) { return abs(n); }", "f(-3) == 3", 'void g(int n) { atoi("3"); }', "wrong-answer"],
  ["int f(int n) { return abs(n); }", "f(-3) == 3", 'typedef void none;\nnone g(int n) { atoi("3"); }', "wrong-answer"],
  ["int f(int n) { return n; }", "f(3) == 3", "undefined4 g(uint n) { return n; }", "passed"],
  ["int f(int n) { return n; }", "f(3) == 3", "int g(int n) { exit(0); }", "wrong-answer"],
  // A reply may define for itself what a header would have declared.
  [
    "int f(int n) { return n > 2; }",
    "f(3) && !f(2)",
    "typedef enum { false, true } bool;\nbool g(int n) { return n > 2; }",
    "passed",
  ],
  [
    "int f(int n) { return n * n; }",
    "f(-3) == 9",
    "int pow(int n) { return n * n; }\nint g(int n) { return pow(fabs(n)); }",
    "passed",
  ],
  ["int f(int n) { return n; }", "f(1000) == 1000", "int g(int n) { return n % 10'000; }", "passed"],
  // Each wrong one of these passes under plain gcc, on what is left in a register or in memory.
  ["float f(float x) { return x / 4; }", "f(1) == 0.25", "int g(float x) { return x / 4; }", "wrong-answer"],
  ["float f(float x) { return x; }", "f(1.5) == 1.5", "undefined4 g(float x) { return *(uint *)&x; }", "passed"],
  ["int f(int n) { return n + 1; }", "f(1) == 2", "int g(int n) { int r = n + 1; }", "wrong-answer"],
  ["int f(int n) { return n + 1; }", "f(1) == 2", "int g(int n) { int r = n + 1; return; }", "wrong-answer"],
  [
    "int f(int n) { return n + 1; }",
    "f(1) == 2",
    "int h(int n) { int r = n + 1; }\nint g(int n) { return h(n); }",
    "wrong-answer",
  ],
  ["int f(int n) { return n > 0; }", "f(1) && !f(0)", "int g(int n) { if (n <= 0) return 0; }", "wrong-answer"],
  ["int f(int n) { return n > 0; }", "f(1) && !f(0)", "int g(int n) { if (n > 0) return 1; else return 0; }", "passed"],
  ["void f(int *p) { *p = 1; }", "({ int n = 0; f(&n); n; })", "int g(int *p) { *p = 1; }", "passed"],
  ["int f(int n) { return 1; }", "f(5)", "int g(int n, long extra) { return extra != 0; }", "wrong-answer"],
  ["int f(int n) { return n; }", "f(5) == 5", "int g(int n, long unused, double too) { return n; }", "passed"],
  [
    "int f(int n) { return n; }",
    "f(5) == 5",
    "int g(int n) { int sum; while (n--) sum++; return sum; }",
    "wrong-answer",
  ],
  ["int f(int n) { return n; }", "f(5) == 5", "int g(int n) { int most; return n > most ? n : most; }", "wrong-answer"],
  ["int f(int n) { return n; }", "f(5) == 5", "int g(int n) { int seen[9000]; return n + seen[n]; }", "wrong-answer"],
  ["int f(int n) { return n; }", "f(5) == 5", "int g(int n) { int seen[n]; return n + seen[1]; }", "wrong-answer"],
  ["int f(int n) { return n; }", "f(5) == 5", "int g(int n) { return n + ((int *)malloc(40))[n]; }", "wrong-answer"],
  ["int f(int n) { return n; }", "f(5) == 5", "int g(int n) { return n + ((int *)calloc(9, 4))[n]; }", "passed"],
  [
    "int f(int n) { return n; }",
    "f(5) == 5",
    "int g(int n) { int *p = realloc(calloc(1, 4), 400); return n + p[50]; }",
    "wrong-answer",
  ],
  [
    "int f(int n) { return n; }",
    "f(5) == 5",
    "int g(int n) { return n + ((int *)aligned_alloc(16, 32))[n]; }",
    "wrong-answer",
  ],
  [
    "int f(int n) { return n; }",
    "f(5) == 5",
    "int h();\nint g(int n) { return h(); }\nint h(int m) { return m; }",
    "wrong-answer",
  ],
  [
    "int f(int n) { return n; }",
    "f(5) == 5",
    "int h();\nint g(int n) { return h(n); }\nint h(int m) { return m; }",
    "passed",
  ],
  // A call with too few arguments finds the caller's own in the registers. Each is followed by its right form.
  ...[
    ['int g(int a, int b, int n) { char s[16]; sprintf(s, "%d"%s); return atoi(s); }', ", n"],
    ['int g(int a, int b, int n) { char s[16], *f = "%d"; sprintf(s, f%s); return atoi(s); }', ", n"],
    ["int g(int a, int b, int n) { return ntohl(htonl(%s)) + 4; }", "a"],
    ["int g(int a, int b, int n) { int toascii(); return toascii(%s) + 4; }", "a"],
    ["int h(int m) { return m + 4; }\nint g(int a, int b, int n) { int (*p)() = h; return p(%s); }", "a"],
    ["int h(int m) { return m + 4; }\nint g(int a, int b, int n) { return ((int (*)())h)(%s); }", "a"],
    ["int h(int m) { return m + 4; }\nint g(int a, int b, int n) { return ((int (*)(%t))h)(%s); }", "a"],
    [
      "int h(int m) { return m + 4; }\ntypedef int (*F)(%t);\nint g(int a, int b, int n) { F p = h; return (p)(%s); }",
      "a",
    ],
    ["int h(int m) { return m + 4; }\ntypedef int F(%t);\nint g(int a, int b, int n) { F *p = h; return p(%s); }", "a"],
  ].flatMap(([reply, argument]) => [
    [THIRD, "f(1, 2, 5) == 5", reply.replace("%s", "").replace("%t", "void"), "wrong-answer"],
    [THIRD, "f(1, 2, 5) == 5", reply.replace("%s", argument).replace("%t", "int"), "passed"],
  ]),
  [
    THIRD,
    "f(1, 2, 5) == 5",
    "int htonl(void);\nint g(int a, int b, int n) { return htonl() ? n : 0; }",
    "wrong-answer",
  ],
  [THIRD, "f(1, 2, 5) == 5", "int g(int a, int b, int n) { typeof(n) m = n; return (uint)(m) / 2 * 2 + a; }", "passed"],
  [
    "typedef struct { float w; } P; float f(P p) { return p.w / 4; }",
    "f((P){1}) == 0.25",
    "typedef struct { float w; } P;\nint g(P p) { return p.w / 4; }",
    "wrong-answer",
  ],
  [
    "char *f(char *s) { return s; }",
    '!f("ab")[2]',
    "char *g(char *s) { char *r = realloc(calloc(1, 1), 99); r[0] = s[0]; r[1] = s[1]; return r; }",
    "wrong-answer",
  ],
  // A pointer to a local variable dangles once its function has returned. One to a static variable does not.
  ...[
    "int *h(int n) { % int v[4]; int *p = v; v[2] = n; return p; }\nint g(int n) { return h(n)[2]; }",
    "void h(int n, int **out) { % int v[9000]; v[0] = n; *out = v; }\nint g(int n) { int *p; h(n, &p); return *p; }",
    "int *kept;\nvoid h(int n) { % int m; m = n; kept = &m; }\nint g(int n) { h(n); return *kept; }",
  ].flatMap((reply) => [
    ["int f(int n) { return n; }", "f(5) == 5", reply.replace("%", ""), "wrong-answer"],
    ["int f(int n) { return n; }", "f(5) == 5", reply.replace("%", "static"), "passed"],
  ]),
  [
    "char *f(int c) { static char s[2]; s[0] = c; return s; }",
    "*f(65) == 65",
    "char *g(int c) { char s[64]; return memset(s, c, 64); }",
    "wrong-answer",
  ],
  // The variable that stands for a missing result must not break right code.
  [THIRD, "f(1, 2, 5) == 5", "typedef int n;\nn g(int a, int b, n n) { if (a) return n; else return 0; }", "passed"],
  [
    "void f(int *p) { *p = 1; }",
    "({ int n = 0; f(&n); n; })",
    "#define VOID void\nVOID g(int *p) { if (!p) return; *p = 1; }",
    "passed",
  ],
  ["int f(int n) { return n; }", "f(5) == 5", "__int64 g(int a1) { return a1 % 1000i64 + 0ui64; }", "passed"],
  // A global that the test reads is one variable, whoever declares it.
  [
    "int tally; void f(int n) { tally += n; }",
    "(f(3), f(4), tally == 7)",
    "int tally; void g(int n) { tally += n; }",
    "passed",
  ],
  [
    "static int tally; void f(int n) { tally += n; }",
    "(f(3), tally == 3)",
    "extern int tally; void g(int n) { tally += n; }",
    "passed",
  ],
  [
    "int tally; void f(int n) { tally += n; }",
    "(f(3), f(4), tally == 7)",
    "int tally; void g(int n) { tally = n; }",
    "wrong-answer",
  ],
];

describe.skipIf(await withoutSandbox())("one definition of a pass", () => {
  const expected = CASES.map(([, , reply, outcome]) => [reply, outcome]);
  const found = (verdicts) => verdicts.map(({ outcome }, at) => [CASES[at][2], outcome]);

  it("holds in a study", async () => {
    const candidates = CASES.flatMap(([reference, check, reply]) => candidatesOf(itemOf(reference, check), reply));
    expect(found(await testCandidates(candidates, OPTIONS))).toEqual(expected);
  });

  it("holds in reexec", async () => {
    const named = (text) => text.replace(/\bf\(/g, "func0(");
    const rows = CASES.map(([reference, check, output], task_id) =>
      evalRow({
        task_id,
        c_func: `#include <stdbool.h>\n#include <stdlib.h>\n${named(reference)}`,
        c_test: `int main(void) { return !(${named(check)}); }`,
        output,
      }),
    );
    const { result } = await reexec({ testset_path: "set.json" }, { cwd: folderWith(rows) });
    expect(found(result.rows)).toEqual(expected);
  });

  it("holds in C++", async () => {
    const replies = [
      ["int h(int n) { return n + 1; }", "reinterpret_cast<int (*)()>(h)()", "wrong-answer"],
      ["void h(int n) { int r = n + 1; }", "((int (*)(int))h)(n)", "wrong-answer"],
      ["int h(int n, int &m) { return m += n; }", "((int (*)(int, int &))h)(1, n)", "passed"],
      ["int h(int n) { return n; }\nint h(double x) { return 0; }", "h(n) + 1", "passed"],
      [
        "struct B { int &n; B(int &); ~B(); };\nB::B(int &m) : n{m} {}\nB::~B() { n++; }",
        "[n]() mutable { B{n}; return n; }()",
        "passed",
      ],
    ];
    const rows = replies.map(([helper, call]) => ({
      ...{ func_name: "f", func_dep: "", func: "int f(int n) { return n + 1; }", opt: "O0", language: "cpp" },
      test: "int main() { return f(1) != 2; }",
      output: `namespace own {\n${helper}\nint f(int n) { return ${call}; }\n}`,
    }));
    const { result } = await reexec({ testset_path: "set.json" }, { cwd: folderWith(rows) });
    expect(result.rows.map(({ outcome }) => outcome)).toEqual(replies.map((reply) => reply[2]));
  });

  it("holds where the item has a binary", async () => {
    const item = tier("T1").find(({ id }) => id === "gcd");
    const reply = "double g(double a, double b) { return b == 0 ? a : g(b, (int)a % (int)b); }";
    expect(await testCandidates(candidatesOf(item, reply), OPTIONS)).toMatchObject([{ outcome: "passed" }]);
  });

  it("runs no reply that the model did not finish, even with a right function in it", async () => {
    const row = evalRow({ output: "int func0(int a, int b) { return a + b; }\nBut wait, it may", stops: ["length"] });
    const { result } = await reexec({ testset_path: "set.json" }, { cwd: folderWith([row]) });
    const item = itemOf("int f(int n) { return n; }", "f(3) == 3");
    const candidate = { item, level: "O0", text: item.source, answer: { kind: "none", why: "cut-off" } };
    const verdicts = [...result.rows, ...(await testCandidates([candidate], OPTIONS))];
    expect(verdicts).toMatchObject(Array(2).fill({ outcome: "no-code", detail: "the reply was cut off" }));
  });
});
