import fc from "fast-check";
import { expect, it } from "vitest";
import { readDeclaration } from "../../src/c/declarations.js";
import { readReply } from "../../src/c/reply/reply.js";
import { codeTokens } from "../../src/c/tokens.js";

const read = (text) => readDeclaration(codeTokens(text)).map(({ name, type }) => `${name}: ${type}`);

it.each([
  ["int a, *b, c[3], d(int)", ["a: int", "b: int *", "c: int [3]"]],
  ["const struct node *const p, q", ["p: const struct node *const", "q: const struct node"]],
  ["int (*(*pick)(int))[3]", ["pick: int (*(*) (int)) [3]"]],
  ["unsigned __int64 v1", ["v1: unsigned __int64"]],
  ["double _Complex z", ["z: double _Complex"]],
  ["local char buffer[N]", ["buffer: local char [N]"]],
  ["char *FAR p", ["p: char *FAR"]],
  ["int flags _GL_UNUSED", ["flags: int"]],
  ["int y __attribute__((unused))", ["y: int"]],
  ["__typeof__(a) *copy", ["copy: __typeof__ (a) *"]],
  ["int bool", ["bool: int"]],
  ["const std::vector<vector<int>> &rows", ["rows: const std::vector < vector < int >> &"]],
  ["char &c : text", ["c: char &"]],
  ["A &&...rest", ["rest: A && ..."]],
  ["const size_t", []],
  ["struct node *", []],
  ["int (*)(int inner)", []],
  ["int (*make(void))(int)", []],
])("reads %s", (text, variables) => {
  expect(read(text)).toEqual(variables);
});

it("finds the name inside any nest of pointers, arrays and functions, unless it names a function", () => {
  const shapes = ["*@", "*const @", "(@)[2]", "(@)(int other)"];
  const type = fc.constantFrom("int", "unsigned long", "size_t", "const struct s", "static enum e { }", "T const");
  fc.assert(
    fc.property(type, fc.array(fc.constantFrom(...shapes), { maxLength: 5 }), (base, layers) => {
      const declarator = layers.reduce((inner, shape) => shape.replace("@", inner), "name");
      const found = readDeclaration(codeTokens(`${base} ${declarator}, last`)).map(({ name }) => name);
      expect(found).toEqual(layers[0] === "(@)(int other)" ? ["last"] : ["name", "last"]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

function namesIn(code) {
  const { parameters, locals } = readReply(code).target;
  return [...parameters, ...locals].map(({ name }) => name).join(" ");
}

it.each([
  ["std::map<int, int>::const_iterator it; for (vector<int>::iterator at = a.begin(); ; ) {}", "it at"],
  ["std::function<int(int)> fn; bitset<(1 << 3)> bits; ::ns::T *p;", "fn bits p"],
  ["try {} catch (const std::exception &e) {} catch (Error &other) {} catch (...) {}", "e other"],
  ["if (auto p = get()) {} while (Node *k = next()) {} switch (int q = 2; q) {}", "p k q"],
  ["decltype(n) d; typeof(n) tmp = n; _Alignas(16) char buf[n]; constexpr size_t N = 1;", "d tmp buf N"],
  ["vector<int> v(n), w{1, 2}, z(n * m); string s(*it); int k(0); unique_ptr<T> p(new T);", "v w z s k p"],
  ["for (string &s : all) {} for (auto &[key, value] : m) {} T &r = x;", "s key value r"],
  ["auto t = tuple<A, B, C>(); bool less = n < k, more = k > n;", "t less more"],
  ["int class = 1, new = 2; new = 3;", "class new"],
  ["delete p; throw err; using std::swap; using T = int; class L { int m; }; enum class K { A };", ""],
  ["if (n & mask) {} while (n * k) {} if (a < b && c > d) {} if (unsigned(n) < k) {} ok && f(n);", ""],
  ["for (i = 0; i < n && j > k; i++) {} for (; a * b; ) {}", ""],
  ["int h(Node); Node g(int); Node *k(Node *n); Node m(Node n); size_t z(size_t); Node none();", ""],
])("finds the variables of %s", (body, names) => {
  expect(namesIn(`void f() { ${body} }`)).toBe(names);
});

it.each([
  "bool operator<(const P &l, const P &r)",
  "bool operator == (P l, P r)",
  "int f(T &&l = {}, T r = {1, 2})",
  "P &P::operator+=(P l, P r)",
  "int P::operator()(int l, int r) const",
  "int f(const map<int, pair<A, B>> &l, int r = max(1, 2))",
])("finds the parameters of %s", (head) => {
  for (const space of " \n") expect(namesIn(`${head}${space}{\n  return 0;\n}`)).toBe("l r");
});
