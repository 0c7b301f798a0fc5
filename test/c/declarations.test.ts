import fc from "fast-check";
import { expect, it } from "vitest";
import { readDeclaration } from "../../src/c/declarations.js";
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
