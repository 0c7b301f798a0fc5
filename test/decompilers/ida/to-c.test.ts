import { describe, expect, it } from "vitest";
import { withHexRaysSupport } from "../../../src/decompilers/ida/to-c.js";
import { testCandidates } from "../../../src/execution/study/test-candidates.js";
import { candidatesOf, itemOf, OPTIONS } from "../../execution/study/items.js";
import { withoutSandbox } from "../../sandbox/without-sandbox.js";

/** Model-written text in Hex-Rays' style: the parameters, the body, a call and the value that x86-64 gives for it. */
const CASES = [
  ["__int64 a1", "return *(_DWORD *)(a1 + 4);", "(long)(int[]){1, 7}", 7],
  ["__int64 a1", "return *(unsigned __int8 *)a1 + *(_WORD *)(a1 + 2);", '(long)"\\xff-\\1\\1"', 512],
  ["__int64 a1", "__int64 v1; v1 = a1; LODWORD(v1) = 2; ++BYTE1(v1); return v1;", "0x100000009", 0x100000102],
  ["__int64 a1", "return SHIDWORD(a1) + LOBYTE(a1 + 1) + HIBYTE(a1);", "-2", -1 + 255 + 255],
  ["__int64 a1", "__int16 v1; v1 = a1; return HIBYTE(v1);", "0x1234", 0x12],
  ["__int64 a1", "unsigned __int64 v2; v2 = __readfsqword(0x28u); return a1 + v2 - __readfsqword(0x28u);", "3", 3],
  ["__int64 a1", "return __ROL4__(a1, 8) + __ROR1__(1, 1);", "0x81000000", 0x81 + 0x80],
  ["__int64 a1", "return __PAIR64__(a1, -1);", "1", 0x1ffffffff],
  ["int a1", "return abs32(a1) + __OFSUB__(a1, 0x7FFFFFFF) + 2 * __CFADD__(a1, 5);", "-4", 4 + 1 + 2],
  ["int a1", "return __CFSHL__(a1, 1) + 2 * __CFSHR__(a1, 2) + 4 * __SETS__(a1) + 8 * __CFSHR__(a1, 3);", "-4", 13],
  ["__int64 a1", "return is_mul_ok(a1, 2uLL) + 2 * is_mul_ok(a1, 8uLL) + saturated_mul(a1, 8uLL);", "1L << 61", 0],
  ["int a1", "float v1; v1 = a1; return COERCE_FLOAT(COERCE_UNSIGNED_INT(v1) & 0x7FFFFFFF);", "-6", 6],
  ["int a1", "unsigned int v1; _BitScanReverse(&v1, a1); return (_BOOL8)v1;", "40", 5],
  ["int a1", "return ((*_ctype_b_loc())[a1] & 0x800) != 0;", "'7'", 1],
  [
    "__int64 a1",
    "char v2[8]; qmemcpy(v2, (const void *)a1, 3uLL); return v2 != nullptr && v2[2] == 99;",
    '(long)"abc"',
    1,
  ],
  [
    "__int64 a1",
    `__m128i v1; __m128i v2; v1 = 0LL; v2 = _mm_add_epi32(v1, _mm_load_si128((const __m128i *)(a1 + 4)));
     v2.m128i_i32[0] += 10; v1 = _mm_add_epi32(v2, (__m128i)0x64u);
     return v1.m128i_i32[0] + _mm_srli_si128(v1, 8).m128i_u32[1] + ((const __m128i *)a1)->m128i_i32[0];`,
    "(long)(int[]){1000, 1, 2, 3, 4}",
    111 + 4 + 1000,
  ],
  [
    "const __m128i *a1",
    `__m128i v1[3]; __m128i *v2; _OWORD v3[2]; __int128 v4; v1[0] = 5LL; v2 = &v1[1]; *v2++ = 0LL;
     *(__m128i *)&v1[2] = 7LL; *(float *)v1 = 0; v1[1].m128i_i32[1] = 2.5; v4 = -1;
     v3[0] = _mm_loadu_si128(a1); *((_OWORD *)v3 + 1) = v1[2];
     return v1[0].m128i_i32[0] + v1[1].m128i_i32[1] + (int)(v3[0] >> 32) + (int)v3[1] + (int)(v4 >> 96);`,
    "(long)(int[]){1, 100, 3, 4}",
    0 + 2 + 100 + 7 - 1,
  ],
  ["int a1", "BOOL v1; v1 = __SETP__(a1, 1); return v1 + 2 * __SETP__(a1, 0) + 4 * __SETP__(NAN, 1.0);", "4", 5],
  ["int a1", "__asm { endbr64 }\n if ( a1 < 0 ) return _stack_chk_fail(); return a1;", "4", 4],
  ["int a1", "if ( a1 < 0 ) JUMPOUT(0x1234LL); if ( !a1 ) MEMORY[8] = 0; return a1;", "4", 4],
  ["int a1", "tm v1; struct stat v2; regex_t v3; v1.tm_year = a1; v2.st_size = 1; return v1.tm_year + 1;", "4", 5],
  ["int a1", "int tm; int MEMORY[1]; tm = a1; MEMORY[0] = 2; return tm * MEMORY[0];", "4", 8],
];

describe("Hex-Rays' text", () => {
  it("leaves plain C, and a reply's own definitions, as they are", () => {
    for (const code of ["int f(int a1) { return a1; }", "typedef long _DWORD;\n_DWORD f(_DWORD a1) { return a1; }"]) {
      expect(withHexRaysSupport(code)).toBe(code);
    }
  });

  it("computes what the machine does", async ({ skip }) => {
    skip(await withoutSandbox());
    const candidates = CASES.flatMap(([parameter, body, argument, value]) =>
      candidatesOf(
        itemOf("long f(long a) { return a; }", `f(${argument}) == ${value}`),
        `__int64 __fastcall sub_1149(${parameter})\n{\n  ${body}\n}`,
      ),
    );
    const verdicts = await testCandidates(candidates, OPTIONS);
    expect(verdicts.flatMap(({ passed, detail }, at) => (passed ? [] : [[CASES[at][1], detail]]))).toEqual([]);
  });

  it("reaches a global that a variable hides", async ({ skip }) => {
    skip(await withoutSandbox());
    const item = itemOf("long f(long a) { return a + 5; }", "f(1) == 6");
    const text = "int n = 5;\n__int64 __fastcall f(int n)\n{\n  return n + ::n;\n}";
    expect(await testCandidates(candidatesOf(item, text), OPTIONS)).toMatchObject([{ outcome: "passed" }]);
  });

  it("invents nothing for code or data that the text does not hold", async ({ skip }) => {
    skip(await withoutSandbox());
    const item = itemOf("long f(long a) { return a; }", "f(1) == 1");
    const candidates = ["JUMPOUT(0x1234LL);", "MEMORY[0] = 0;", "MEMORY[0x4020] = 0;", "__asm { cpuid }"].flatMap(
      (statement) => candidatesOf(item, `__int64 __fastcall f(__int64 a1)\n{\n  ${statement}\n  return a1;\n}`),
    );
    const outcomes = (await testCandidates(candidates, OPTIONS)).map(({ outcome }) => outcome);
    expect(outcomes).toEqual(["crash", "crash", "compile-error", "compile-error"]);
  });

  it("returns a float that Hex-Rays typed as a vector", async ({ skip }) => {
    skip(await withoutSandbox());
    const item = itemOf("float f(float x) { return x / 2; }", "f(3) == 1.5");
    const text =
      "__m128 __fastcall f(float a1)\n{\n  __m128 result;\n  result = (__m128)0x3F000000u;\n  result.m128_f32[0] *= a1;\n  return result;\n}";
    expect(await testCandidates(candidatesOf(item, text), OPTIONS)).toMatchObject([{ outcome: "passed" }]);
  });
});
