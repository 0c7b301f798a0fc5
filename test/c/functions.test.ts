import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readFunctions } from "../../src/c/functions.js";
import { ghidraNameKind } from "../../src/decompilers/ghidra/names.js";
import { withoutDecompileEval } from "../outside.js";
import { publicRows } from "./samples.js";

const listed = (variables) => variables.map(({ name, type }) => `${name}: ${type}`);

it("reads Ghidra's array return types and pointers to arrays", () => {
  const code = "undefined1  [16] FUN_00101000(undefined (*param_1) [16],code *param_2)\n\n{\n  char *local_8 [4];\n}";
  const [found] = readFunctions(code);
  expect(found).toMatchObject({ name: "FUN_00101000", returnType: "undefined1 [16]", start: 0, end: code.length });
  expect(listed(found.parameters)).toEqual(["param_1: undefined (*) [16]", "param_2: code *"]);
  expect(listed(found.locals)).toEqual(["local_8: char *[4]"]);
});

it("lists locals at any depth in the order of the text, and nothing else", () => {
  const [found] = readFunctions(`static inline int f(int, ...) {
    static const char *a = "int no;", b[2] = {1, 2};
    typedef int word;
    int prototype(int p);
    struct pair { int member; } c;
    for (size_t i = 0, j; i * j < 3; i++) { unsigned long k; }
    switch (x) { case 1: word w; }
    free(*a); x = y ? z : i * j;
    int (*callback)(int q);
    code FAR *next; size_t spare __attribute__((unused));
  }`);
  expect(found.returnType).toBe("int");
  expect(listed(found.parameters)).toEqual([": int"]);
  expect(found.locals.map(({ name }) => name)).toEqual([
    "a",
    "b",
    "c",
    "i",
    "j",
    "k",
    "w",
    "callback",
    "next",
    "spare",
  ]);
  expect(listed(found.locals.slice(0, 2))).toEqual(["a: const char *", "b: const char [2]"]);
});

it.each([
  ["int (*f(int n))[3] { }", ["n: int"]],
  ["__attribute__((aligned(8))) int f(void) { }", []],
  ["int (f)(int (g)(int), long n) { }", [": int (g) (int)", "n: long"]],
  ["API(word) __attribute__((cold)) (f) (int n) { }", ["n: int"]],
  ["int f(a, b) int a; char *b; { }", ["a: int", "b: char *"]],
  ["int g(int); struct s { int a; } v = { 1 }; int f(int v[]) { } int cut(void) {", ["v: int []"]],
])("finds the one function in %s", (code, parameters) => {
  expect(readFunctions(code).map((found) => [found.name, listed(found.parameters)])).toEqual([["f", parameters]]);
});

it.each([
  ["Py_BEGIN_ALLOW_THREADS close(fd); CRITICAL free(p);", []],
  ['asm __volatile__("pause"); int compare __P((int, int));', []],
  ["string text(n, c); T copy(other);", ["text", "copy"]],
  ["switch (kind) { case Kind::A: int y = 2; }", ["y"]],
])("tells calls from variables in %s", (body, names) => {
  expect(readFunctions(`void f(void) { ${body} }`)[0].locals.map(({ name }) => name)).toEqual(names);
});

it("refuses text past the limits on size and nesting", () => {
  expect(() => readFunctions(" ".repeat(2 ** 20 + 1))).toThrow(/longer than the limit/);
  expect(() => readFunctions("(".repeat(257))).toThrow(/deeper than the limit of 256/);
});

it("finds every declaration, whatever statements stand between them", () => {
  const declaration = fc.constantFrom("int @;", "undefined4 *@ = f(a, b);", "byte (*@) [4];", "long @ [2] = {1, 2};");
  const statement = fc.constantFrom("", "a = b * c;", "f(*p);", "LAB_1: x._0_4_ = 1;", "if (a) { goto b; }", "+ ? ;");
  fc.assert(
    fc.property(fc.array(fc.tuple(statement, declaration)), (lines) => {
      const body = lines.map(([before, line], at) => `${before} ${line.replace("@", `v${at}`)}`).join("\n");
      expect(readFunctions(`void f(void) { ${body} }`)[0].locals.map(({ name }) => name)).toEqual(
        lines.map((_, at) => `v${at}`),
      );
    }),
    { seed: 1 },
  );
});

it.each([
  ["variable", "param_1 iVar1 ppcVar12 pFVar1 p_Var2 Var4 local_1c _local_44 auStack_38 in_FS_OFFSET extraout_RDX_00"],
  ["function", "FUN_00101169 thunk_FUN_00101169 SUB_00101234 func_0x00101030 func0"],
  ["data", "DAT_00102000 _DAT_00102000 _UNK_00102004 PTR_s_one_00104020 s_Hello_00102004"],
  ["label", "LAB_001013aa joined_r0x00101656 switchD_00101190_caseD_2"],
  [undefined, "SUB84 CONCAT44 undefined8 strlen __stack_chk_fail in_word local_max"],
])("knows Ghidra's names of the kind %s", (kind, names) => {
  for (const name of names.split(" ")) expect(ghidraNameKind(name), name).toBe(kind);
});

describe.skipIf(withoutDecompileEval())("on 656 real Ghidra outputs", () => {
  it("finds one local per line of the block that Ghidra declares them in", () => {
    for (const { input_asm_prompt: text } of publicRows()) {
      const functions = readFunctions(text);
      expect(functions.length).toBe(text.match(/^\{$/gm).length);
      for (const { body, locals } of functions) {
        const block = /^\{\n((?: {2}.*;\n)*) {2}\n/.exec(text.slice(body.start))?.[1] ?? "";
        expect(locals.length).toBe(block.split("\n").length - 1);
      }
    }
  });
});
