import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ablate } from "../../src/ablation/ablate.js";
import { CONDITIONS } from "../../src/ablation/catalog.js";
import { checkManipulation } from "../../src/ablation/check.js";
import { findLeaks } from "../../src/ablation/leaks.js";
import { seededRandom } from "../../src/base/random.js";
import { readFunctions } from "../../src/c/functions.js";
import { refineByRule } from "../../src/controls/refine.js";
import { DIALECTS, recogniseDialect } from "../../src/decompilers/dialect.js";
import { respell } from "../../src/decompilers/spelling.js";

const fixture = (name) => readFileSync(`test/fixtures/dialects/${name}.c`, "utf8");
const opaque = (text) => ablate(text, "opaque", seededRandom(1)).text;
const squeezed = (text) => text.replace(/\s+/g, " ").trim();

const ANGR = `typedef struct struct_0 {
    char padding_0[8];
    int field_8;
    int len;
} struct_0;

extern int g_404010;
extern FILE *stderr;

int sub_401100(struct_0 *a0)
{
    int len;  // eax

    len = a0->field_8 + a0->len + g_404010;
    return ::0x40a350::sub_40a350(len, stderr);
}
`;

describe("opaque replaces every made-up name, and no type", () => {
  it.each([
    ["binja", "int32_t v1(int32_t v2) { int32_t v3 = v4(v2); v5 = v3; return v3; }"],
    ["clone", "int v1(int v2) { return v2 + 1; }"],
    ["stdcall", "int v1(int v2,int v3) { return v2 + v3; }"],
    ["ghidra-8051", "void v1(byte v2) { v3 = v2; v4(v5); return; }"],
    ["ghidra-old-string", "void v1(int v2) { int v3; v3 = v2 + 1; printf(v4,v3); return; }"],
    [
      "ida",
      `__int64 __fastcall v1(__int64 v2, int v3) { unsigned int v4; // [rsp+14h] [rbp-8h] int v5; // [rsp+18h] [rbp-4h]
       v4 = 0; for ( v5 = 0; v5 < v3; ++v5 ) v4 += *(_DWORD *)(4LL * v5 + v2) + v6 + v7(v4); if ( !v4 ) goto LABEL_5;
       puts(v8); v9 = (__int64)v10 + LODWORD(v4) + v11 + v12[v5]; LABEL_5: return v4; }`,
    ],
  ])("in %s.c", (name, expected) => {
    expect(squeezed(opaque(fixture(name)))).toBe(squeezed(expected));
  });

  it("in angr's structs, globals and function alike, and leaves a member that a local shares a name with", () => {
    expect(squeezed(opaque(ANGR))).toBe(
      "typedef struct struct_0 { char v1[8]; int v2; int len; } struct_0; extern int v3; extern FILE *stderr; " +
        "int v4(struct_0 *v5) { int v6; // eax v6 = v5->v2 + v5->len + v3; return v7(v6, stderr); }",
    );
  });

  it.each([
    [
      "IDA's registers of arguments",
      "int __usercall sub_401000@<eax>(int a1@<edx>) { return a1 + dword_4020; }",
      "int __usercall v1(int v2) { return v2 + v3; }",
    ],
    [
      "IDA's globals with ordinary names",
      "int sub_11A0(int fd) { if ( ::fd ) fputs(buf, stderr); return sizeof(size_t) + optind + fd; }",
      "int v1(int v2) { if ( v3 ) fputs(v4, stderr); return sizeof(size_t) + optind + v2; }",
    ],
    [
      "IDA's comments that repeat a name",
      "int sub_11A0() { return j_sub_12B0(); /* kept */ }\n// 12B0: using guessed type int j_sub_12B0(void);",
      "int v1() { return v2(); /* kept */ }",
    ],
    [
      "Binary Ninja's flags and registers",
      "int64_t sub_4011a0(char arg1 @ rax) { bool cond:0 = arg1 == data_404010; return cond:0; }",
      "int64_t v1(char v2) { bool v3 = v2 == v4; return v3; }",
    ],
    [
      "Ghidra's segments, clones and static locals",
      "int FUN_1000_04d2(void) { return f.isra.0(count.1,s_len,DAT_1008_0010) + FUN_ram_00001234(); }",
      "int v1(void) { return f_isra_0(count_1,s_len,v2) + v3(); }",
    ],
    [
      "Ghidra's thunks of the function, but not its labels",
      "int f(int param_1) { switchD_00101190_caseD_2: if (thunk_f(f::calls)) goto switchD_00101190_caseD_2; }",
      "int v1(int v2) { switchD_00101190_caseD_2: if (v3(f_calls)) goto switchD_00101190_caseD_2; }",
    ],
  ])("with %s", (_, text, expected) => {
    expect(squeezed(opaque(text))).toBe(expected);
  });
});

describe("a text that cannot be ablated wholly is refused, with the cause", () => {
  it.each([
    [fixture("destructor"), /is C\+\+ .*__thiscall/],
    [fixture("template"), /is C\+\+/],
    ["int FUN_00101000(long param_1) { vector<int> *this; return param_1; }", /is C\+\+ \("vector<int"\)/],
    ["int function_401000(int a1) { return function_401200(a1); }", /"function_401200" looks made up, but not by/],
    ["push rbp\nmov rbp, rsp\nret\n", /holds no complete C function/],
    [`int sub_4011a0(char* arg1) { return strpbrk(arg1, "a"'b") || arg1; \n}`, /stops being C at/],
  ])("%#", (text, cause) => {
    expect(() => opaque(text)).toThrow(cause);
  });

  it("but not C that only looks like C++", () => {
    const text =
      "int FUN_00101000(int a,int b) { for (;a<b;a++) f(a<b,b>a); return switchD_00101010::switchdataD_00102000; }";
    expect(opaque(text)).toContain("f(v2<v3,v3>v2); return v4::v5;");
  });
});

describe("the manipulation check", () => {
  const check = (condition, input) => checkManipulation(condition, [input], seededRandom(1));

  it("fails where a name was out of the condition's reach, as with IDA's text that is stored as Ghidra's", () => {
    const intact = "int func0(int a1) { return sub_401200(a1); }";
    const { status, detail } = check("opaque", {
      intact,
      ablated: "int v1(int v2) { return sub_401200(v2); }",
      dialect: "ghidra",
    });
    expect([status, detail]).toEqual(["fail", expect.stringContaining('left "sub_401200"')]);
  });

  it("fails on assembly, where nothing changed", () => {
    const intact = "push rbp\nret\n";
    expect(check("scrambled", { intact, ablated: intact }).status).toBe("fail");
  });

  it.each(CONDITIONS)("finds no fault in %s, in any dialect", (condition) => {
    for (const intact of [ANGR, ...["ida", "binja", "clone", "ghidra-old-string"].map(fixture)]) {
      const ablated = ablate(intact, condition, seededRandom(2)).text;
      expect(check(condition, { intact, ablated }).detail, intact).not.toContain("break the condition");
    }
  });
});

it("tells the dialects apart", () => {
  expect(
    [ANGR, ...["ida", "binja", "ghidra-8051"].map(fixture), "int f(int n) { return n; }"].map((text) =>
      recogniseDialect(text),
    ),
  ).toEqual(["angr", "ida", "binja", "ghidra", "ghidra"]);
});

it("reports the words in one of IDA's string names as a leak, and not its types", () => {
  expect(findLeaks(fixture("ida"))).toEqual({ strings: ["HelloWorld"], calls: ["puts"], types: [], symbols: ["i"] });
});

it("reads a function pointer with a calling convention as a variable", () => {
  const [{ parameters, locals }] = readFunctions(
    "int f(int (__fastcall *a1)(int)) { void (__fastcall __noreturn *v2)(int); }",
  );
  expect([...parameters, ...locals].map(({ name }) => name)).toEqual(["a1", "v2"]);
});

it("respelling never changes the inside of a string, and a second pass changes nothing", () => {
  const piece = fc.constantFrom("f.part.0(", "a", " @ rax", "@8", "::x", "cond:1", "s_a'b_00401000", "1.5", ";", "x.y");
  const property = fc.property(fc.array(piece), fc.constantFrom(...Object.values(DIALECTS)), (pieces, dialect) => {
    const quoted = `"${pieces.join("")}"`;
    expect(respell(quoted, dialect)).toBe(quoted);
    const once = respell(pieces.join(", "), dialect);
    expect(respell(once, dialect)).toBe(once);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("the control prior gives the same names when an ablation has moved IDA's `result` onto a callee", () => {
  const local = (text) => readFunctions(refineByRule("prior", text))[0].locals[0].name;
  expect(local("int sub_1100() { int result; result = sub_1200(); return result; }")).toBe("result");
  expect(local("int sub_1100() { int sub_1200; sub_1200 = result(); return sub_1200; }")).toBe("result");
});
