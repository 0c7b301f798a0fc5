import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withGhidraSupport } from "../../../../src/decompilers/ghidra/recompile/support.js";
import { withEngine } from "../../../../src/execution/engine.js";
import { withoutSandbox } from "../../../sandbox/without-sandbox.js";

/** Each case is code that defines `long f(void)`, and what x86-64 and Ghidra's p-code say that it returns. */
async function failuresAmong(cases) {
  const jobs = Object.values(cases).map(([code, expected]) => ({
    language: "c",
    code: withGhidraSupport(code),
    entry: "f",
    calls: "f",
    test: `long f(void); int main(void) { return f() != ${expected}; }`,
  }));
  const trials = await withEngine({}, (engine) => Promise.all(jobs.map(engine.trial)));
  const verdicts = trials.map(({ verdict }) => verdict);
  return Object.keys(cases).flatMap((name, at) => (verdicts[at].passed ? [] : { name, ...verdicts[at] }));
}

const returning = (expression, expected) => [`long f(void) { return ${expression}; }`, expected];

describe.skipIf(await withoutSandbox())("Ghidra's dialect", () => {
  test("intrinsics compute what their p-code does", async () => {
    const cases = {
      concat: returning("CONCAT44(1, -1)", "0x1ffffffff"),
      concatOdd: returning("CONCAT31(0x11223344, 0x155)", "0x22334455"),
      concatFloat: returning("CONCAT44(1.0f, 2.0f)", "0x3f80000040000000"),
      concat11Above2: returning("SUB138(CONCAT112((unkbyte11)1, (short)2), 0)", "0x10002"),
      concat1Above12: returning("SUB134(CONCAT112((byte)1, ZEXT412(2)), 9)", "0x1000000"),
      signedProduct: returning("SUB168(SEXT816(-4) * SEXT816(1L << 62), 8) >> 1", "-1"),
      unsignedProduct: returning("SUB168(ZEXT816(-1L) * ZEXT816(4), 8)", "3"),
      flags: returning("CARRY4(-1, 1) + 2 * SCARRY4(-1, 1) + 4 * SBORROW1(-128, 1)", "5"),
      floats: returning("NAN(0.0 / 0.0) != 0 && SQRT(9.0f) == 3 && ABS(-2.5) == 2.5 && ROUND(2.5) == 2", "1"),
      counts: returning("POPCOUNT((char)-1) * 100 + LZCOUNT(1u)", "831"),
      oddCast: returning("(long)(int3)0x1800000", "-0x800000"),
      shift: returning("SUB168(psraw(ZEXT816(0x80000010), ZEXT416(4)), 0)", "0xf8000001"),
      pack: returning("SUB168(packuswb(ZEXT816(0xffff01000007), ZEXT816(0)), 0)", "0xff07"),
      shuffle: returning("SUB168(pshuflw(0, ZEXT816(0x0004000300020001), 0x1b), 0)", "0x0001000200030004"),
    };
    expect(await failuresAmong(cases)).toEqual([]);
  });

  test("common types need no header, and the code's own are left alone", async () => {
    const cases = {
      windows: returning("sizeof(BYTE) + sizeof(WORD) + sizeof(DWORD) + sizeof(QWORD)", "15"),
      tm: ["long f(void) { struct tm t = {.tm_year = 3}; return t.tm_year; }", "3"],
      complex: ["long f(void) { double complex z = 1 + 2 * I; return cimag(z); }", "2"],
      own: [
        "struct tm { double complex; };\nlong f(void) { enum { WORD = 2 }; struct tm I = {WORD}; return I.complex; }",
        "2",
      ],
    };
    expect(await failuresAmong(cases)).toEqual([]);
  });

  test("a variable may have the name of a macro in a header that we supply", async () => {
    const cases = {
      errno: ["long f(void) { int errno = 1; return errno; }", "1"],
      bool: ["long f(void) { int bool = 1; return bool + true; }", "2"],
      parameter: ['int g(int EOF) { return snprintf(0, 0, "%d", EOF); }\nlong f(void) { return g(100); }', "3"],
      product: ["long f(void) { int a = 2; return a * EOF; }", "-2"],
    };
    expect(await failuresAmong(cases)).toEqual([]);
  });

  test("sub-fields, array values and the canary work under any names", async () => {
    const cases = {
      fields: ["long f(void) { ulong v = 0; v._4_2_ = 0x11234; v._0_3_ = -1; return v; }", "0x123400ffffff"],
      widening: ["long f(void) { undefined8 v = -1; return (long)v._0_4_ + (ulong)v._4_4_; }", "0xfffffffe"],
      floatLane: [
        "long f(void) { float x = 1.5; undefined a [16]; a._4_4_ = x; a._4_4_ = a._4_4_ * x; x = a._4_4_; return x * 4; }",
        "9",
      ],
      arrays: [
        `undefined  [16] pair(void) { undefined r [16]; r._8_8_ = 7; r._0_8_ = 6; return r; }
         long f(void) {
           long m[4] = {3, 5}; undefined (*p) [16]; undefined a [16]; undefined b [16];
           p = (undefined (*) [16])m; a = *p; b = pair(); p[1] = a & b; *(int *)*p = 9;
           if (m[0] != 0) a = (undefined  [16])0x0;
           return *(long *)(p[1] + 8) * 100 + m[2] * 10 + (*p)[0] + a[0];
         }`,
        "529",
      ],
      canary: [
        `long f(void) {
           long tls; long guard;
           guard = *(long *)(tls + 0x28);
           if (guard != *(long *)(tls + 0x28)) __stack_chk_fail();
           return 1;
         }`,
        "1",
      ],
      library: returning("((*__ctype_b_loc())['7'] & 0x800) + (long)(2 * M_PI) + (long)strtod(\"2.5\", NULL)", "0x808"),
    };
    expect(await failuresAmong(cases)).toEqual([]);
  });

  test("a candidate's own types, macros and helpers win", async () => {
    const cases = {
      typedef: ["typedef char uint; long f(void) { ulong n = sizeof(uint); return n; }", "1"],
      bool: ["typedef enum { false, true } bool; long f(void) { undefined4 n = sizeof(bool); return n + true; }", "5"],
      macro: ["#define CONCAT44(a, b) 7\nlong f(void) { return CONCAT44(1, 2); }", "7"],
      helper: ["static long div(long a) { return a; } long f(void) { free(malloc(1)); return div(3); }", "3"],
      global: ["int code = 4; long f(void) { byte word = 2; return code + word; }", "6"],
    };
    expect(await failuresAmong(cases)).toEqual([]);
  });
});

test.each([
  "#include <string.h>\nint f(const char *word) { int code = strlen(word); return code; }",
  "int f(char s[16], char *t) { s = t; return *s; }",
  "int f(int a) { { char t[16]; t[0] = 1; } { int t; t = a; return t * 2; } }",
  "int f(int a) { char t[16]; { long *t; t = 0; } return sizeof(char [3]) + (char [2]){1, 2}[a]; }",
  "int f(char *name) { struct { char name[16]; } s; name = s.name; return *name; }",
  "void g(char [16]); int base; int f(void) { return (base + 40); }",
])("correct C comes back as it is: %s", (code) => {
  expect(withGhidraSupport(code)).toBe(code);
});

test("names that the given headers declare are not declared again", () => {
  const code = "bool f(uint n) { return abs(n) > 1; }";
  expect(withGhidraSupport(code, "#include <stdbool.h>\n#include <stdlib.h>\ntypedef int uint;")).toBe(code);
});

test("no mixture of Ghidra's tokens makes it throw", () => {
  const token = fc.constantFrom(
    ..."undefined int3 a p ._0_4_ [16] (*) ( ) { } [ ] * & = ; , + 0x28 return CONCAT44 NAN typedef".split(" "),
  );
  const survives = (tokens) => typeof withGhidraSupport(tokens.join(" ")) === "string";
  fc.assert(fc.property(fc.array(token, { maxLength: 40, size: "max" }), survives), { seed: 1, numRuns: 500 });
});
