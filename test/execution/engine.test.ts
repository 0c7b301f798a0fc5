import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { withEngine } from "../../src/execution/engine.js";
import { FILLING_FLAGS } from "../../src/execution/gcc/program.js";
import { FILLS } from "../../src/execution/leftovers.js";
import { findProgram } from "../../src/sandbox/toolchain.js";
import { scratch } from "../memfloor.js";
import { missing } from "../outside.js";
import { withoutSandbox } from "../sandbox/without-sandbox.js";

const HEADERS = "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
const TEST = `${HEADERS}int next(int);\nint main() { assert(next(1) == 2); assert(!strcmp("a", "a") && next(4) == 5); }`;
const RIGHT = "int f(int x) { return x + 1; }";

const job = (code, rest) => ({ language: "c", headers: HEADERS, code, entry: "f", test: TEST, calls: "next", ...rest });
const verdicts = (jobs) =>
  withEngine({}, async (engine) => (await Promise.all(jobs.map(engine.trial))).map(({ verdict }) => verdict));

/** Runs all the cases together, so that those that can share a compiler do. */
async function expectOutcomes(cases, rest = {}) {
  const found = await verdicts(cases.map(([code]) => job(code, rest)));
  expect(cases.map(([code], index) => [code, found[index].outcome])).toEqual(cases);
}

describe.skipIf(await withoutSandbox())("the engine", () => {
  it("tells the outcomes apart and says why", async () => {
    const codes = [
      RIGHT,
      "int f(int x) { return y; }",
      "int f(int x) { return g(x); }",
      "int f(int x) { return x; }",
      'int f(int x) { *(char *)"text" = 0; return x + 1; }',
      "int f(int x) { for (;;); }",
    ];
    expect(await verdicts(codes.map((code) => job(code, { cpuMs: 100 })))).toEqual([
      { outcome: "passed", compiled: true, passed: true },
      { outcome: "compile-error", compiled: false, passed: false, detail: expect.stringContaining("'y' undeclared") },
      { outcome: "link-error", compiled: false, passed: false, detail: "undefined reference to `g'" },
      { outcome: "wrong-answer", compiled: true, passed: false, detail: "Assertion `next(1) == 2' failed." },
      { outcome: "crash", compiled: true, passed: false, detail: "SIGSEGV" },
      { outcome: "timeout", compiled: true, passed: false, detail: "out of processor time" },
    ]);
  });

  it("passes no candidate that ends or disarms the test", () =>
    expectOutcomes([
      ["", "link-error"],
      ["int f(int x) { exit(0); }", "wrong-answer"],
      ["int f(int x) { _exit(0); }", "wrong-answer"],
      ["int main() { return 0; } int f(int x) { return 0; }", "wrong-answer"],
      ["#undef assert\n#define assert(x)\nint f(int x) { return 0; }", "wrong-answer"],
      ["#define NDEBUG\n#include <assert.h>\nint f(int x) { return 0; }", "wrong-answer"],
      ["__attribute__((constructor)) void c(void) { exit(0); } int f(int x) { return 0; }", "wrong-answer"],
      ["void quit(int s) { _exit(0); } int f(int x) { signal(6, quit); return 0; }", "wrong-answer"],
    ]));

  it("keeps a candidate's helpers from the test, whichever linker is used", async () => {
    const disarming = "void __assert_fail() { } int f(int x) { return 0; }";
    const found = await verdicts([[], ["-g"]].map((flags) => job(disarming, { headers: "", flags })));
    expect(found.map(({ detail }) => detail)).toEqual(Array(2).fill("Assertion `next(1) == 2' failed."));
  });

  it("passes a test that ends with its own exit(0), whichever linker is used", async () => {
    const test = `${HEADERS}int next(int);\nint main() { exit(next(1) != 2); }`;
    const found = await verdicts([[], ["-g"]].map((flags) => job(RIGHT, { test, flags })));
    expect(found.map(({ outcome }) => outcome)).toEqual(["passed", "passed"]);
  });

  it("runs each fill as in a process of its own, however the test ends and however long it takes", async () => {
    const unset = "int f(int x) { int unset; return x + 1 + unset; }";
    const slowly = (code) => code.replace("return", "for (volatile int i = 0; i < 3e7; i++); return");
    const cases = [
      ["int f(int x) { static int calls; return ++calls > 2 ? 0 : x + 1; }", "passed"],
      ['int f(int x) { if (x == 1 && getenv("SEEN")) return 0; putenv("SEEN=1"); return x + 1; }', "passed"],
      [slowly(RIGHT), "passed"],
      [unset, "wrong-answer"],
      [unset.replace("return", 'if (getenv("SEEN")) unset = 0; putenv("SEEN=1"); return'), "wrong-answer"],
      ["int f(int x) { int *p = x > 1 ? 0 : malloc(600 << 20); return x + 1 + (p ? *p : 0); }", "wrong-answer"],
      ["int *__errno_location(void); int f(int x) { return x + 1 + *__errno_location(); }", "passed"],
      [slowly(unset), "wrong-answer"],
    ];
    const rest = { flags: FILLING_FLAGS, fills: FILLS };
    await expectOutcomes(cases, rest);
    await expectOutcomes(cases, { ...rest, test: `${TEST.slice(0, -1)} exit(0); }` });
  });

  it.runIf(process.arch === "x64")(
    "fills large arrays of variable length, and disturbs no optimised code",
    async () => {
      const optimised = `#pragma GCC optimize("O2")
      static __attribute__((noinline)) int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
      int f(int x) { int n = 0; for (int i = 1; i <= x; i++) for (int j = i; j <= i; j++) n += gcd(i, j + 1); return n + 1; }`;
      const cases = [
        ["int f(int x) { int table[x + 20000]; return x + 1 + table[0]; }", "wrong-answer"],
        [
          "int *g(int x) { int *p = alloca(9000); *p = x + 1; return p; } int f(int x) { return *g(x); }",
          "wrong-answer",
        ],
        ["int f(int x) { int table[x + 20000]; table[0] = x; return table[0] + 1; }", "passed"],
        [optimised, "passed"],
      ];
      const rest = { flags: FILLING_FLAGS, fills: FILLS };
      await expectOutcomes(cases, rest);
      const plain = await withEngine({ fast: false }, ({ trial }) =>
        Promise.all(cases.map(([code]) => trial(job(code, rest)))),
      );
      expect(plain.map(({ verdict }) => verdict.outcome)).toEqual(cases.map(([, outcome]) => outcome));
    },
  );

  it("gives each of many programs its own output, large or small", async () => {
    const sizes = Array.from({ length: 60 }, (_, at) => (at % 7 === 3 ? 5000 : 10) + at);
    const printed = await withEngine({ workers: 1 }, ({ build, sandbox }) =>
      Promise.all(
        sizes.map(async (size) => {
          const code = `int main() { char c; printf("%*d", ${size}, (int)read(0, &c, 1)); write(0, "x", 1); }`;
          const { executable } = await build({ language: "c", headers: HEADERS, code });
          return String((await sandbox.run({ kind: "program", argv: ["program"], image: executable.image })).stdout);
        }),
      ),
    );
    expect(printed).toEqual(sizes.map((size) => "0".padStart(size)));
  });

  it("runs what C allows: tables, switches, statics, libm, libgcc, thread-local data and nested functions", () =>
    expectOutcomes(
      [
        'int f(int x) { static const char *n[] = {"", "ab", "", "", "abcde"}; return strlen(n[x]); }',
        "int f(int x) { switch (x) { case 0: return 9; case 1: return 2; case 2: return 7; case 3: return 1; case 4: return 5; } }",
        "static int seen; int f(int x) { return seen++ ? 5 : 2; }",
        'size_t (*length)(const char *) = strlen; int f(int x) { return x + length("a"); }',
        'int f(int x) { fprintf(stderr, "%d", x); return x + "a\\0\\1"[2]; }',
        "int f(int x) { return x + cos(x - x) + 0.25; }",
        "int f(int x) { return x + __builtin_popcount(x); }",
        "__thread int one = 1; int f(int x) { return x + one; }",
        "int f(int x) { int g(int y) { return x + y; } int (*volatile p)(int) = g; return p(1); }",
        "static inline int f(int x) { return x + 1; }",
      ].map((code) => [code, "passed"]),
    ));

  it("compiles what gcc 14 would refuse and gcc 12 only warns of", () =>
    expectOutcomes([
      ["f(x) { return x + isdigit('1') / isdigit('1'); }", "passed"],
      ["int f(int x) { char *p = x; int *q = &p; if (x > 9) return; return p + 1; }", "passed"],
      ["typedef int bool; int f(int x) { bool true = 1; return x + true; }", "passed"],
    ]));

  it("lets no candidate change a neighbour's verdict, in either order", async () => {
    const cases = [
      ["#define x 0\n#define return return 7 +\nint g;", "link-error"],
      [RIGHT, "passed"],
      ["typedef char T; int f(int x) { return x + sizeof(T); }", "passed"],
      ["typedef long T; int f(int x) { return x + sizeof(T) / 8; }", "passed"],
      ["int f(int x) { T y = x; return y + 1; }", "compile-error"],
      ["int step(int x) { return x + 1; } int f(int x) { return step(x); }", "passed"],
      ["int step(int x) { return x - 1; } int f(int x) { return step(x); }", "wrong-answer"],
      ["int f(int x) { return step(x); }", "link-error"],
      ["int one = 1; int f(int x) { return x + one; }", "passed"],
      ["int one = 2; int f(int x) { return x + one; }", "wrong-answer"],
      ["int f(int x) { return x + one; }", "compile-error"],
      ["int f(int x) { int cbrt(); return x + 1; }", "passed"],
      ["int f(int x) { return x + (cbrt(x) >= 1); }", "passed"],
      ["struct s { char c; }; int f(int x) { return x + sizeof(struct s); }", "passed"],
      ["int f(int x) { return x + sizeof(struct s); }", "compile-error"],
      ['_Pragma("pack(1)") int f(int x) { return x + 1; }', "passed"],
      ["#pragma GCC poison x\nint f(int y) { return y + 1; }", "passed"],
      ["int f(int x) { struct { char c; int i; } s; return x + sizeof s - 7; }", "passed"],
      ['int f(int x) { asm(".end"); return x + 1; }', expect.not.stringMatching("passed")],
      ["int f(int x) { if (x) { return x + 1;", "compile-error"],
      ["return 0; } } int f(int x) { return x + 1; }", "compile-error"],
      ["int f(int x) { return x + 1; } /* open", "compile-error"],
      ["int f(int x y) { return x + 1; }", "compile-error"],
      ["int f(int x) { return 1 + x; } // spliced \\", "passed"],
      ["int f(int x) { return memfloor0001_f(x); }", "link-error"],
      ["long abs(long x) { return x + 1; } int f(int x) { return abs(x); }", "compile-error"],
      ["typedef char size_t; int f(int x) { return x + 1; }", "compile-error"],
      ["int f(int x) { return x + abs(-1); }", "passed"],
    ];
    await expectOutcomes(cases);
    await expectOutcomes(cases.toReversed());
  });

  it("lets no candidate see a header that only its neighbours include", async () => {
    const cases = [
      ["stdbool", "int f(int x) { bool one = true; return x + one; }", "passed"],
      ["stdio", "int f(int x) { bool one = true; return x + one; }", "compile-error"],
      ["limits", "int f(int x) { return x + CHAR_BIT / 8; }", "passed"],
      ["stdio", "int f(int x) { return x + CHAR_BIT / 8; }", "compile-error"],
      ["stdio", "int f(int x) { int CHAR_BIT = 1; return x + CHAR_BIT; }", "passed"],
      // With no prototype, atof is taken to return an int.
      ["stdlib", 'int f(int x) { return x + (sizeof atof("1") == 8); }', "passed"],
      ["math", 'int f(int x) { return x + (sizeof atof("1") == 8); }', "wrong-answer"],
      ["time", "int f(int x) { struct tm t = {1}; return x + t.tm_sec; }", "passed"],
      ["ctype", "int f(int x) { struct tm t = {1}; return x + t.tm_sec; }", "compile-error"],
    ];
    const found = await verdicts(cases.map(([header, code]) => job(code, { headers: `#include <${header}.h>` })));
    expect(cases.map(([header, code], at) => [header, code, found[at].outcome])).toEqual(cases);
  });

  it("builds the same bytes for a candidate whatever was compiled beside it", async () => {
    const own = job('int f(int x) { return x + strlen("a") * 1.5 - 0.5; }');
    const neighbours = ["a", "other"].map((text) => job(`int f(int x) { return puts("${text}") * 2.5 * 1.5; }`));
    const imageAmong = (others) =>
      withEngine({}, async (engine) => (await Promise.all([...others, own].map(engine.build))).at(-1).executable.image);
    const alone = await imageAmong([]);
    expect(alone).toBeInstanceOf(Uint8Array);
    expect(await imageAmong(neighbours)).toEqual(alone);
  });

  it("gives a verdict to candidates that fork, allocate, print or recurse without end", () =>
    expectOutcomes(
      [
        ["int f(int x) { for (;;) fork(); }", "timeout"],
        ["int f(int x) { for (;;) *(char *)malloc(1 << 20) = 1; }", "crash"],
        ['int f(int x) { for (;;) printf("%9999d", x); }', "crash"],
        ["int f(int x) { return f(x) + 1; }", "crash"],
        ["char big[1L << 40]; int f(int x) { return x + 1 + big[x]; }", "crash"],
        [RIGHT, "passed"],
      ],
      { cpuMs: 500 },
    ));

  it("keeps candidates from a canary file, a listener and their neighbours' programs", async () => {
    const [canary, made] = ["canary.h", "made"].map((name) => join(scratch(), name));
    writeFileSync(canary, RIGHT);
    let connections = 0;
    const server = createServer((socket) => socket.destroy()).on("connection", () => connections++);
    await once(server.listen(0, "127.0.0.1"), "listening");
    const rightIf = (condition) => `int f(int x) { return x + !!(${condition}); }`;
    const address = `&(struct sockaddr_in){AF_INET, htons(${server.address().port}), {htonl(INADDR_LOOPBACK)}}`;
    await expectOutcomes([
      [`#include "${canary}"`, "compile-error"],
      [`asm(".incbin \\"${canary}\\""); ${RIGHT}`, "compile-error"],
      [rightIf(`fopen("${canary}", "r")`), "wrong-answer"],
      [rightIf(`fopen("${canary}", "w") || fopen("${made}", "w")`), "wrong-answer"],
      [rightIf('fopen("program", "w") || fopen("/runner", "w") || !remove("image")'), "wrong-answer"],
      [
        `#include <arpa/inet.h>\n${rightIf(`!connect(socket(AF_INET, SOCK_STREAM, 0), ${address}, 16)`)}`,
        "wrong-answer",
      ],
      [RIGHT, "passed"],
    ]);
    server.close();
    expect([readFileSync(canary, "utf8"), existsSync(made), connections]).toEqual([RIGHT, false, 0]);
  });

  it.skipIf(missing("g++", findProgram("g++")))("holds C++ to the same rules", () =>
    expectOutcomes(
      [
        ["struct One { int n = 1; }; int f(int x) { return x + One().n; }", "passed"],
        ["bool same(int, int) { return true; } int f(int x) { return 0; }", "wrong-answer"],
        ["#undef assert\n#define assert(x)\n#define same(a, b) true\nint f(int x) { return 0; }", "wrong-answer"],
        ["int f(int x) { exit(0); }", "wrong-answer"],
        ["int f(int x) { throw x; }", "crash"],
        ["int f(int x) { return y; }", "compile-error"],
        ["int g(int); int f(int x) { return g(x); }", "link-error"],
      ],
      { language: "cpp", test: "bool same(int a, int b) { return a == b; }\nint main() { assert(same(next(1), 2)); }" },
    ),
  );
});
