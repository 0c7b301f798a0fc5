import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readReply } from "../../../src/c/reply/reply.js";
import { withoutDecompileEval } from "../../outside.js";
import { SUM as INPUT, publicRows } from "../samples.js";

const ANSWER = `int sum(const int *values, int count) {
  int total = 0; // it's {not} done (yet
  for (int i = 0; i < count; i++) total += values[i];
  return total;
}`;
const MAIN = 'int main(void) { int a[] = {1, 2}; printf("%d }", sum(a, 2)); return 0; }';
const fenced = (code, language = "c") => `\`\`\`${language}\n${code}\n\`\`\``;
const read = (text) => readReply(text, { input: INPUT });
const targetText = ({ code, target }) => code?.slice(target.start, target.end);

describe("a reply gives exactly the function", () => {
  it.each(
    Object.entries({
      bare: ANSWER,
      fenced: fenced(ANSWER),
      "in a fence with no language": fenced(ANSWER, ""),
      "in a C++ fence": fenced(ANSWER, "C++"),
      "in a fence with a title": fenced(ANSWER, 'c title="sum.c"'),
      "between tildes": `~~~c\n${ANSWER}\n~~~`,
      "in a longer fence": `\`\`\`\`c\n${ANSWER}\n\`\`\`\``,
      "in tags": `<pre><code class="language-c">${ANSWER}</code></pre>`,
      "with no closing fence": `Sure!\n\`\`\`c\n${ANSWER}`,
      "with no opening fence": `${ANSWER}\n\`\`\`\nThat's it (I think) {really}.`,
      "with fences on its own lines": `Here's the code: \`\`\`c ${ANSWER}\`\`\` Enjoy.`,
      "in single backticks": `The answer is \`${ANSWER}\`.`,
      "after a colon": `Here it is: ${ANSWER}`,
      "with CRLF and a byte-order mark": `\uFEFF${fenced(ANSWER)}`.replaceAll("\n", "\r\n"),
      "between unfenced sentences": `Here's my rewrite (it sums)\n\n${ANSWER}\n\nIt uses for (i) { and } braces.\n1. int is kept`,
      "under a heading": `# Rewritten function\n**Code**\nOutput\n${ANSWER}\n## Notes\n- \`sum(values)\` adds`,
      "after a draft in the reasoning": `<think>int sum(){return 0;}</think>${ANSWER}`,
      "after reasoning with no opening tag": `${fenced("int f(int a, int b){return 0;}")}</think>\n${fenced(ANSWER)}`,
      "before an afterthought": `${fenced(ANSWER)}\n<reflection>Fine.</reflection>`,
      "with a main": fenced(`${ANSWER}\n\n// Try it\n${MAIN}`),
      "after the input": `Original:\n${fenced(INPUT)}\nRewritten:\n${fenced(ANSWER)}`,
      "before the input": `${fenced(ANSWER)}\nIt was:\n${fenced(INPUT)}`,
      "in one block with the input": fenced(`${INPUT}\n\n${ANSWER}`),
      "before a usage example": `${fenced(ANSWER)}\nUse:\n${fenced('int values[] = {1};\nint total = sum(values, 1);\nputs("x");')}`,
      "before a function that shows its use": fenced(`${ANSWER}\nvoid show(void) { sum(0, 0); }`),
      "before a shell block": `${fenced(ANSWER)}\n${fenced("run() { gcc sum.c; }\nrm /tmp/*", "bash")}`,
      "after an earlier version": `${fenced("int sum(int *a, int n) { return 0; }")}\nBetter:\n${fenced(ANSWER)}`,
      "before a cut-off main": `\`\`\`c\n${ANSWER}\nint main(void) { int a[`,
      "before a cut-off repetition": `${ANSWER}\n${ANSWER.slice(0, 60)}`,
    }),
  )("%s", (_, text) => {
    const reading = read(text);
    expect(reading.code).toBe(ANSWER);
    expect(targetText(reading)).toBe(ANSWER);
  });
});

describe("readReply", () => {
  it("keeps a leading comment that holds parentheses, braces and a fence", () => {
    const code = `/* sum(values, count) { adds }\n\`\`\`\nsum(a, 2);\n\`\`\`\n */\n// f(x) {\n${ANSWER}`;
    const reading = read(fenced(code));
    expect(reading.code).toBe(code);
    expect(reading.target.parameters.map(({ start, end }) => code.slice(start, end))).toEqual(["values", "count"]);
    expect(reading.target.locals.map(({ name }) => name)).toEqual(["total", "i"]);
  });

  it("keeps includes, types and helpers, and takes their caller as the target", () => {
    const code = `#include <stdint.h>
typedef struct { int a; } pair;
static int add(int a, int b) { for (;;) return a + b * 4 < 0; }
int sum(int *v, int n) { return n ? add(*v, sum(v + 1, n - 1)) : 0; }`;
    expect(read(fenced(code))).toMatchObject({ code, target: { name: "sum" } });
    expect(readReply(code).target.name).toBe("sum");
  });

  it("gathers what the target needs from other blocks, ahead of it", () => {
    const target = "word twice(word x) { return add(x, x) + BIAS; }";
    const blocks = [
      "typedef int word;\nint unused;",
      target,
      "#define BIAS 0\nword add(word a, word b) { return a + b; }",
    ];
    const reading = readReply(blocks.map((block) => fenced(block)).join("\nand\n"));
    expect(reading.code.split(/\n+/)).toEqual(["typedef int word;", ...blocks[2].split("\n"), target]);
    expect(targetText(reading)).toBe(target);
  });

  it("takes the input itself when the rest only calls it", () => {
    expect(read(`${INPUT}\nint wrap(int *a) { return FUN_00101129(a, 3); }`).target.name).toBe("FUN_00101129");
  });

  it("takes the expected name over a longer function", () => {
    expect(readReply(`int func0(int a) { return a; }\n${ANSWER}`, { name: "func0" }).target.name).toBe("func0");
  });

  it.each([
    "int sign(int a) { return a < 0 ?\n -1 : 1; }",
    "uint32_t f(char *a, unsigned\n int b)\n{\n return 0;\n}",
    "size_t\nf(int *a, int c) { return a[c]\n + (c<code>1); }",
    'int f(char *s) { return !strcmp(s, "</think>") || !strcmp(s, "```"); }',
  ])("does not take %j for prose or markup", (code) => {
    expect(readReply(code).code).toBe(code);
  });

  it.each([
    "local block_state fill(stream, flush)\n    state *stream;\n    int flush;\n{ return flush; }",
    "uLong ZEXPORT fill(count)\n    unsigned count; /* of bytes */\n{ return count; }",
    "local block_state fill(state *stream,\n    int flush)\n{ return flush; }",
  ])("takes a header with a project's macros for code, and the sentence before it for prose: %j", (code) => {
    expect(readReply(`Here is how fill(count)\n${code}`)).toMatchObject({ code, target: { name: "fill" } });
  });

  it("finds a C++ function", () => {
    const code = `#include <vector>
using namespace std;
template <typename T>
std::vector<std::pair<int, T>> func0(const vector<T>& xs, int n) noexcept {
  auto f = [&](int a) { return a; };
  return {};
}`;
    expect(readReply(`Here:\n${fenced(code, "cpp")}`)).toMatchObject({ code, target: { name: "func0" } });
  });

  it.each([
    ["empty", " \n"],
    ["no-function", "I can't help with that (sorry) {}."],
    ["no-function", "Here:\n```c\n#include <stdio.h>"],
    ["no-function", MAIN],
    ["cut-off", "int f(){int v1; int v2; int v"],
    ["cut-off", `<think>${ANSWER}`],
    ["cut-off", `${fenced(INPUT)}\n\`\`\`c\n${ANSWER.slice(0, -20)}`],
    ["cut-off", `int add(int a) { return a; }\n${ANSWER.slice(0, -20)}`],
    ["too-large", `int f() { return ${"(".repeat(300)}1${")".repeat(300)}; }`],
    ["too-large", " ".repeat(2 ** 20 + 1)],
  ])("says %s (case %#)", (kind, text) => {
    expect(read(text)).toEqual({ kind });
  });

  it.each([
    "{",
    "(",
    "a ",
    "'\\",
    "/*",
    "```",
    "`",
    "f(){}",
    "int a;",
    "<think>",
    "# a\n",
    "a\n",
    "f(a)a;",
    "a b c(a)\n{",
    "x ```",
    " \n",
  ])("gets through a long run of %j", (junk) => {
    expect(read(junk.repeat(50_000 / junk.length)).kind).toMatch(/function|cut-off|empty/);
  });

  it("never throws, and its spans fit its code", () => {
    const parts = fc.constantFrom(
      ..."``` c \n { } ( ) ; , int f g main = * /* */ // \" ' #define </think> :".split(" "),
      ANSWER,
      "int g(int a){",
    );
    fc.assert(
      fc.property(fc.array(parts, { maxLength: 40 }), (pieces) => {
        const { code, target } = read(pieces.join(" "));
        if (!target) return;
        expect(code.slice(target.nameSpan.start, target.nameSpan.end)).toBe(target.name);
        expect(code.slice(target.body.start, target.body.end)).toMatch(/^\{.*\}$/s);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it("is not moved by any sentences around a fenced answer", () => {
    const word = fc.constantFrom(
      ..."the int for it's `sum()` (see below) {x} **bold** \"a # - 1. return, *p f(x) /tmp/*".split(" "),
    );
    const prose = fc.array(
      fc.array(word, { maxLength: 8 }).map((line) => `${line.join(" ")}.`),
      { maxLength: 4 },
    );
    fc.assert(
      fc.property(prose, prose, (before, after) => {
        expect(read([...before, fenced(ANSWER), ...after].join("\n")).code).toBe(ANSWER);
      }),
      { seed: 2, numRuns: 1000 },
    );
  });
});

describe.skipIf(withoutDecompileEval())("on a real model's 656 replies", () => {
  it("gives back unchanged each reply that upstream could compile", () => {
    const rows = publicRows("model-outputs.json");
    const verdicts = publicRows("upstream-verdicts.json");
    const compiled = rows.filter((_, at) => verdicts[at].model_output.compiled);
    expect(compiled).toHaveLength(613);
    for (const { output } of compiled) expect(readReply(output, { name: "func0" }).code).toBe(output.trim());
  });
});

describe("marks before a function", () => {
  const CODE = "int next(int a) {\n  return a\n    >> 1;\n}";

  it.each(["[[nodiscard]] ", '[[deprecated("old")]] [[gnu::pure]]\n'])("drops the attribute %j", (attribute) => {
    expect(readReply(attribute + CODE)).toMatchObject({ code: CODE, target: { returnType: "int" } });
  });

  it.each(["> ", "> > ", "  > "])("reads a fence that is quoted with %j", (mark) => {
    expect(readReply(`Here:\n${`\`\`\`c\n${CODE}\n\`\`\``.replace(/^/gm, mark)}`).code).toBe(CODE);
  });

  it("prefers code outside a quotation", () => {
    expect(readReply(`> \`\`\`c\n> int func0() { return 0; }\n> \`\`\`\n\n${CODE}`, { name: "func0" }).code).toBe(CODE);
  });
});

it("drops Hex-Rays' notes of registers, but not from a string", () => {
  const { code } = readReply('long __usercall f@<edx:eax>(float a1@<xmm0>) { return puts("a@<b>"); }');
  expect(code).toBe('long __usercall f(float a1) { return puts("a@<b>"); }');
});

describe("code in which the target needs every line is kept whole", () => {
  it.each([
    "typedef struct { int n; } *Box;\nint f(Box b) { return b->n; }",
    "int v[] = {1}, w[] = {2};\nint f(int n) { return v[n] + w[n]; }",
    "extern int k;\nint f(int n) { return n + k; }\nint k = 1;",
    "#ifndef X\nint h(void) { return 1; }\n#else\nint h(void) { return 2; }\n#endif\nint f(int n) { return h(); }",
    "namespace a { int h() { return 1; } }\nnamespace b { int h() { return 2; } }\nint f(int n) { return a::h(); }",
    "struct B { int n, m; B(int); ~B(); };\nB::B(int a) : n{a}, m(1) {}\nB::~B() {}\nint f(int n) { return B(n).m; }",
    "class D final : public A\n{\n};\nenum class K : int { L };\nint f(D d) { return 0; }",
    "struct C : A, vector<int> {\n};\nclass E : A, B // both\n{\n};\nstruct G : A,\n  B {};\nint f(C c) { return 0; }",
    "template <class T, int N = 1>\nT h(T a) { return a + N; }\nint f(int n) { return h(n); }",
    "int f(int n, int m) { return n + m; }\nint f(int n) { return f(n, 1); }",
  ])("%j", (code) => {
    expect(readReply(`Here:\n${fenced(code)}\n* It works;`, { name: "f", language: "cpp" }).code).toBe(code);
  });
});

it.each([
  "std::vector<int> a(5), b(5);\nint dx[] = {2, 3};\nint f(int n) { return a[n] + dx[n]; }",
  "int f(int n, vector<int> seen = {}) { return n + seen.size(); }",
  "int f(int n, int m = {})\n{\n  return n + m;\n}",
])("keeps all of the C++ in %s", (code) => {
  for (const text of [code, `Here it is:\n\`\`\`cpp\n${code}\n\`\`\``]) {
    expect(readReply(text)).toMatchObject({ code: expect.stringContaining(code), target: { name: "f" } });
  }
});
