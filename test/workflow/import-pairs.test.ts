import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ablate } from "../../src/ablation/ablate.js";
import { seededRandom } from "../../src/base/random.js";
import { parseTier } from "../../src/corpus/store/tier.js";
import { readTierFiles } from "../../src/corpus/store/tier-files.js";
import { importItems } from "../../src/workflow/corpus/import.js";
import { scratch } from "../memfloor.js";
import { DECBENCH, withoutDecbench } from "../outside.js";

const FIELDS = { textField: "ida", sourceField: "source" };
const row = (name, more = {}) => ({
  source: `static int ${name}(int count) {\n  int twice = 2 * count;\n  return twice;\n}`,
  ida: `__int64 __fastcall ${name}(int a1)\n{\n  int v2; // eax\n\n  puts("${name}: start");\n  v2 = 2 * a1;\n  return v2 + dword_4020;\n}\n`,
  ...more,
});
const lines = (rows) => rows.map((each) => JSON.stringify(each)).join("\n");

function imported(content, options = {}, root = scratch()) {
  const path = join(scratch(), "pairs.json");
  writeFileSync(path, content);
  const result = importItems(root, "mine", path, { ...FIELDS, ...options });
  return { ...result, root, items: (...levels) => parseTier("mine", readTierFiles(root, "mine"), levels) };
}

describe("importing pairs of text and source", () => {
  it("takes the truth from the source, and hides the function's name in the text", () => {
    const { added, items } = imported(lines([row("double_it")]));
    expect(added).toEqual(["double_it"]);
    const [{ target, variables, levels, untested }] = items("ida");
    expect([target, variables.map(({ name }) => name), untested]).toEqual(["double_it", ["count", "twice"], true]);
    expect(levels.ida).toMatchObject({ name: "func0", dialect: "ida", sites: null });
    expect(levels.ida.text).toContain('puts("func0: start");');
    expect(levels.ida.text).not.toContain("double_it");
  });

  it.each([
    ["an array", (rows) => JSON.stringify(rows, null, 2)],
    ["an object with a list", (rows) => JSON.stringify({ version: 1, tags: ["a"], samples: rows }, null, 2)],
    ["an object by id", ([a, b]) => JSON.stringify({ a, b })],
    ["lines with a byte-order mark, CRLF and blanks", (rows) => `\ufeff${lines(rows).replace("\n", "\r\n\r\n")}\r\n`],
  ])("reads %s", (_, format) => {
    expect(imported(format([row("one"), row("two")])).added).toEqual(["one", "two"]);
  });

  it("takes the structs and fields that the source names, after its variables", () => {
    const source = "int one(z_stream *strm, size_t n) { struct stat st; return strm->state->mode + st.st_size + n; }";
    const [{ variables }] = imported(lines([row("one", { source })])).items("ida");
    expect(variables.slice(3).map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      "struct stat",
      "struct z_stream",
      "field state",
      "field mode",
      "field st_size",
    ]);
  });

  it("leaves out main, with the reason", () => {
    const { added, skipped } = imported(lines([row("main"), row("one")]));
    expect([added, skipped]).toEqual([["one"], [expect.stringContaining("its function is main")]]);
  });

  it("reads a field inside another", () => {
    const { source, ida } = row("one");
    expect(imported(lines([{ source, by: { ida } }]), { textField: "by.ida" }).added).toEqual(["one"]);
  });

  it("makes one item of a function's levels, and two of functions that share only a name", () => {
    const other = row("one", { opt: "O0", source: "int one(int n) { return n; }" });
    const { added, levels } = imported(lines([row("one", { opt: "O0" }), other, row("one", { opt: "-O2" })]));
    expect(added).toEqual(["one", expect.stringMatching(/^one_[0-9a-f]{8}$/)]);
    expect(levels).toEqual({ O0: 2, O2: 1 });
  });

  it("adds another decompiler's text to the same items, and overwrites none unasked", () => {
    const rows = lines([row("one", { opt: "O2", binja: "int32_t one(int32_t arg1) { return arg1 * 2; }" })]);
    const { root } = imported(rows);
    expect(imported(rows, {}, root)).toMatchObject({ added: [], unchanged: ["one"] });
    expect(() => imported(rows, { textField: "binja" }, root)).toThrow("another text for O2");
    const [item, ...others] = imported(rows, { textField: "binja", level: "binja-{level}" }, root).items(
      "O2",
      "binja-O2",
    );
    expect([Object.values(item.levels).map(({ dialect }) => dialect), others]).toEqual([["ida", "binja"], []]);
  });

  it("finds the target among a source's functions, also under a clone's name", () => {
    const source = "int helper(int h) { return h; }\nint wanted(int w) { return helper(w); }";
    const rows = [{ source, function: "wanted", ida: "int wanted.part.0(int a1) { return helper(a1); }" }];
    const [{ variables, levels }] = imported(lines(rows), { level: "ida" }).items("ida");
    expect([variables[0].name, levels.ida.name]).toEqual(["w", "func0_part_0"]);
  });

  it("calls objdump's output assembly", () => {
    const ida = "0000000000001139 <twice>:\r\n    1139:\t8d 04 3f \tlea    (%rdi,%rdi,1),%eax\r\n";
    expect(imported(lines([row("twice", { ida })])).levels).toEqual({ assembly: 1 });
  });

  it("leaves a bad row out with its reason, and keeps the rest", () => {
    const { added, skipped } = imported(
      lines([
        row("good"),
        row("none", { ida: null }),
        row("cpp", { ida: "void __fastcall Tile::draw(Tile *this) { }" }),
        row("macro", { source: "DEFINE_GETTER(x);" }),
        row("zlib", { source: "int ZEXPORT zlib OF((z_streamp strm, int level)) { return level; }" }),
      ]),
    );
    expect(added).toEqual(["good"]);
    expect(skipped).toEqual([
      expect.stringMatching(/line 2 has no text in "ida"/),
      expect.stringMatching(/line 3: "ida" cannot be ablated: it is C\+\+/),
      expect.stringMatching(/line 4: its source holds no complete C function/),
      expect.stringMatching(/line 5: .* inside the macro OF/),
    ]);
  });

  const textOf = (more) => imported(lines([row("pop_all_items", more)]), { level: "t" }).items("t")[0].levels.t;
  const inGhidra = (code) => `int pop_all_items(int param_1)\n\n{\n  ${code}\n}\n`;
  const inIda = (code) => `__int64 __fastcall pop_all_items(int a1)\n{\n  ${code}\n}\n`;

  it.each([
    [
      inGhidra,
      "f(s_pop_all_items:_bad_00102004,PTR_pop_all_items_00104018);",
      "f(s_func0__bad_00102004,PTR_func0_00104018);",
    ],
    [inGhidra, "thunk_pop_all_items(pop_all_items::calls);", "thunk_func0(func0_calls);"],
    [inGhidra, "*p = 0x5f6c6c615f706f70; p[1] = 0x736d657469;", "*p = 0x2e2e2e2e2e2e2e2e; p[1] = 0x2e2e2e2e2e;"],
    [
      inIda,
      "j_pop_all_items(aPopAllItemsBad, aErrorInPopAllIt, pop_all_items_calls);",
      "j_func0(aFunc0Bad, aErrorInFunc0, func0_calls);",
    ],
    [
      inIda,
      String.raw`f("\x1B[31mpop_all_items\rpop_all_items%spop_all_items");`,
      String.raw`f("\x1B[31mfunc0\rfunc0%sfunc0");`,
    ],
    [inIda, "pop_all_items_now(aPopAll, sub_401200);", "pop_all_items_now(aPopAll, sub_401200);"],
  ])("hides the function's name, and no other, in example %#", (inFunction, code, hidden) => {
    expect(textOf({ ida: inFunction(code) }).text).toBe(inFunction(hidden).replace("pop_all_items", "func0"));
  });

  it("keeps a global of the source whose name starts with the function's", () => {
    const source = "int pop_all_items(int n) { return n + pop_all_items_limit; }";
    expect(textOf({ source, ida: inIda("return pop_all_items_limit;") }).text).toContain("pop_all_items_limit");
  });

  it("reads text with a column of addresses as the text without it", () => {
    const ida = "int64_t pop_all_items(int32_t arg1)\n\n{\n    int32_t var_c = 0;\n    return var_c + arg1;\n}";
    expect(textOf({ ida: ida.replace(/^(?=.)/gm, "ff401136  ") })).toEqual(textOf({ ida }));
  });

  it.each([
    ["int _pop_all_items@4(int a1) { return a1; }", "func0"],
    ["int sub_401000(int a1) { return a1; }\nint sub_401100(int a1) { return sub_401000(a1); }", "sub_401100"],
  ])("finds the function in %s", (ida, name) => {
    expect(textOf({ ida }).name).toBe(name);
  });

  it.each([
    [{ source: "int Foo::one(int n) { return n; }" }, 'its source is C++ ("Foo::one")'],
    [{ source: "int one(const string &s) { return s.size(); }" }, 'its source is C++ ("const string & s")'],
    [{ source: "int one(int n) { vector<int> all(n); return all.size(); }" }, "its source is C++"],
    [{ ida: "int one2(int a1) { return a1; }" }, "defines one2, but the source's function is one"],
    [{ source: "int one(int n) { map<int, set<int>> all; return n; }" }, "its source is C++"],
    [{ source: "int one(int n) { vector<vector<int> > all(n); return n; }" }, "its source is C++"],
    [{ source: "int one(int n) { return push(new Node(n)); }" }, 'its source is C++ ("new Node")'],
    [{ source: "int one(int *n) { if (n) delete n; return 0; }" }, 'its source is C++ ("delete n")'],
    [{ source: "int one(int n) { return do_one(n); }", ida: "int do_one(int a1) { return a1; }" }, "defines do_one"],
    [{ function: "two" }, `its "function" is two, but the source's function is one`],
    [{ ida: "int sub_1000() { return 1; }\nint sub_1100() { return 2; }" }, "nothing shows which is one"],
  ])("leaves out a row with %j", (more, reason) => {
    expect(imported(lines([row("one", more), row("good")])).skipped).toEqual([expect.stringContaining(reason)]);
  });

  it.each([
    "for (int i = 0; i < n >> 2; i++) n--; for (; n < a >> b; ) n++;",
    "int delete __attribute__((unused)), throw UNUSED; int old, new __maybe_unused;",
    "[[gnu::cold, gnu::noinline]] int g(void); asm volatile(INSN :: CONSTRAINT(n));",
  ])("takes %s for C", (code) => {
    expect(imported(lines([row("one", { source: `int one(int n) { ${code} return n; }` })])).added).toEqual(["one"]);
  });

  it.each(["rpl_crc", "__GI_crc", "__wrap_crc", "crc.localalias", "fcn_00401000", "function_401000"])(
    "takes %s for the source's crc, and hides it",
    (symbol) => {
      const ida = `int ${symbol}(int a1) { puts("crc"); return ${symbol}(a1 - 1); }`;
      const [{ levels }] = imported(lines([row("crc", { ida, function: symbol })]), { level: "t" }).items("t");
      expect(levels.t.text.replaceAll("_localalias", "")).toBe(
        'int func0(int a1) { puts("func0"); return func0(a1 - 1); }\n',
      );
    },
  );

  it("hides a symbol that only the row's field gives", () => {
    const ida = 'int sub_401000(int a1) { return puts("z_pop_all_items"); }';
    expect(textOf({ ida, function: "z_pop_all_items" }).text).toContain('puts("func0")');
  });

  it("takes C that uses words of C++", () => {
    const source = `int one(int new, int class) { enum operator op; delete(new); asm volatile("" ::: "memory");
      return new < class ? new : class; }`;
    expect(imported(lines([row("one", { source, function: "one.isra.0" })])).added).toEqual(["one"]);
  });

  it("names the fields that there are, when it is given another", () => {
    expect(() => imported(lines([row("one")]), { textField: "idaa" })).toThrow("Its text fields are source, ida.");
  });

  it("draws the same sample for the same seed", () => {
    const rows = lines([..."abcdefghij"].map((letter) => row(`name_${letter}`)));
    const [first, again, other] = [1, 1, 2].map((seed) => imported(rows, { sample: 3, seed }).added);
    expect(first).toHaveLength(3);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it("takes decompile-bench's ida_pseudo, with its tests if it has any", () => {
    const { source, ida } = row("one");
    const bench = (test) =>
      lines([{ func_name: "one", func: source, ida_pseudo: ida, opt: "O1", language: "c", test }]);
    const options = { textField: "ida_pseudo", sourceField: undefined };
    const [tested] = imported(bench("int main(void) { return one(1) != 2; }"), options).items("O1");
    const [untested] = imported(bench(""), options).items("O1");
    expect([tested.untested, untested.untested]).toEqual([undefined, true]);
    expect([tested.levels.O1.dialect, untested.levels.O1.dialect]).toEqual(["ida", "ida"]);
  });
});

/**
 * Finds made-up names without any list of a decompiler's forms: they are the words that have a digit or name a register
 * or a field, that occur in no function's source, and that are not among the types, labels and intrinsics of `KEPT`.
 */
describe.skipIf(withoutDecbench())("on decbench's real functions", () => {
  const KEPT =
    /^(?:v\d+|(?:undefined|u?int|CONCAT|SUB|CARRY|BYTE|__m|_union_|struct_|m128i_i)\d+(?:_t|i)?|_\d+_\d+_|(?:LAB|LABEL|label)_\w+|code_r0x\w+|_mm_\w+|__negvsi2|gnutls_\w+)$/;
  const wordsOf = (code) =>
    code.replace(/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[\s\S]*?\*\//g, " ").match(/\b[A-Za-z_]\w*/g);

  it.each(["ghidra", "ida", "binja", "angr"])("%s imports, and opaque leaves no made-up name in 98%", (textField) => {
    const rows = readFileSync(DECBENCH, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const inSources = new Set(rows.flatMap(({ source }) => wordsOf(source)).filter((word) => word.length > 4));
    const { items, skipped } = imported(lines(rows), { textField, level: "text" });
    const texts = items("text").map(({ target, levels }) => {
      expect(levels.text.dialect, target).toBe(textField);
      expect(levels.text.text.match(/\w+/g), target).not.toContain(target);
      return ablate(levels.text.text, "opaque", seededRandom(0)).text;
    });
    const isMadeUp = (word) =>
      /\d|^[re]([a-d]x|[sd]i|bp)$|^a[A-Z]|^field_|^padding_|^fsbase$/.test(word) &&
      !inSources.has(word) &&
      !KEPT.test(word);
    expect(texts.flatMap(wordsOf).filter(isMadeUp)).toEqual([]);
    const refused = skipped.filter((reason) => reason.includes("cannot be ablated"));
    expect(texts.length).toBeGreaterThan(130);
    expect(refused.length / (texts.length + refused.length)).toBeLessThan(0.02);
  });
});
