import fc from "fast-check";
import { expect, test } from "vitest";
import { readAnswer } from "../../src/answer/answer.js";
import { jsonValuesIn } from "../../src/c/reply/json-values.js";

const input =
  "int FUN_00101139(int param_1,int param_2)\n{\n  int iVar1;\n  iVar1 = param_1 + param_2;\n  return iVar1;\n}";
const read = (text, stop = "end") => readAnswer({ text, stop }, { input });
const namesIn = ({ target }) => [target, ...target.parameters, ...target.locals].map(({ name }) => name).join(" ");

test.each([
  ['{"FUN_00101139": "add", "param_1": "a", "param_2": "b", "iVar1": "sum"}'],
  [
    'Here\'s a map {as asked}:\n```json\n{"__function__": "add", "param_1": "a", "param_2": "b", "iVar1": "sum"}\n```\nDone.',
  ],
  ['{"function_name": "add", "parameters": {"param_1": "a", "param_2": "b"}, "locals": {"iVar1": "sum"}}'],
  [
    '{"function": {"name": "add"}, "param_1": {"name": "a", "type": "int"}, "param_2": {"new_type": "long", "new_name": "b"}, "iVar1": {"reason": "x", "suggested_name": "sum"}}',
  ],
  ['[["FUN_00101139", "add"], ["param_1", "a"], ["param_2", "b"], ["iVar1", "sum"]]'],
  [
    '{"function_name": "add", "comment": "Adds.", "variables": [{"original_name": "param_1", "new_name": "a"}, {"new": "b", "old": "param_2"}, {"from": "iVar1", "to": "sum"}]}',
  ],
  [
    '{"new_func_name": "add", "orig_func_name": "FUN_00101139", "parameters": [{"new_param_name": "a", "orig_param_name": "param_1"}, {"name": "param_2", "newName": "b"}, {"original": "iVar1", "name": "sum"}]}',
  ],
  [
    "{'FUN_00101139': 'add', // the function\n param_1: \"a\", 'param_2': 'b', \"iVar1\": \"sum\", \"confidence\": -0.5,}",
  ],
  [
    '<think>{"param_1": "draft"}</think>{"FUN_00101139": "add", "param_1": "x"}\n{"param_1": "a", "param_2": "b", "iVar1": "sum"}',
  ],
  [
    `\`\`\`c\n${input}\n\`\`\`\n\`\`\`json\n{"FUN_00101139": "add", "param_1": "a", "param_2": "b", "iVar1": "sum"}\n\`\`\``,
  ],
])("the map %s is read as the input with its names", (reply) => {
  expect(read(reply)).toEqual(read("int add(int a,int b)\n{\n  int sum;\n  sum = a + b;\n  return sum;\n}"));
});

test.each([
  ['{"param_1": "param_2", "param_2": "param_1"}', "FUN_00101139 param_2 param_1 iVar1"],
  ['[{"old": "param_1", "new": "iVar1"}, {"old": "iVar1", "new": "n"}]', "FUN_00101139 iVar1 param_2 n"],
  ['{"param_1": "a", "param_2": "two words", "iVar1": "int", "absent": "x"}', "FUN_00101139 a param_2 iVar1"],
  ['{"param_1": "a", "param_2": null, "unclear": ["param_2", "iVar1"]}', "FUN_00101139 a param_2 iVar1"],
  [
    '{"renames": {"param_1": "a"}, "retypes": {"param_1": "size_t", "param_2": "size_t"}}',
    "FUN_00101139 a param_2 iVar1",
  ],
  [
    '{"new_names": {"param_1": "a"}, "units": {"param_1": "bytes"}, "type_names": {"iVar1": "uint"}}',
    "FUN_00101139 a param_2 iVar1",
  ],
  [JSON.stringify({ explanation: "It {adds}.", original: input, code: "int f(int n)\n{\n  return n;\n}" }), "f n"],
  [`\`\`\`json\n${JSON.stringify({ code: "```c\nint f(int n)\n{\n  return n;\n}\n```" }, null, 2)}\n\`\`\``, "f n"],
  [JSON.stringify({ original: input, names: { param_1: "a" } }), "FUN_00101139 a param_2 iVar1"],
  ["[Refined]\nint f(int n) { int t[] = {}; return n; }", "f n t"],
  ['{"param_1": "a"}\n\nint f(int x, int y) { return x + y; }', "f x y"],
  ['{"variables": []}', "FUN_00101139 param_1 param_2 iVar1"],
  ['int f(int x, int y) { return x + y; }\n{"param_1": "a"}', "f x y"],
])("the reply %s gives the names %s", (reply, names) => expect(namesIn(read(reply))).toBe(names));

test.each([
  ['{"error": "overloaded"}', "end", "no-function"],
  ["I cannot say [] much.", "end", "no-function"],
  ['{"param_1": "a"}', "length", "cut-off"],
])("the reply %s that stopped with %s holds no answer", (reply, stop, why) => {
  expect(read(reply, stop)).toEqual({ kind: "none", why });
});

test("JSON is read as JSON.parse reads it, and no other text makes the reader throw", () => {
  const word = fc.stringMatching(/^[a-z :,{}[\]/#']{0,8}$/);
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(fc.array(tie("node"), { maxLength: 3 }), fc.dictionary(word, tie("node"), { maxKeys: 3 })),
    node: fc.oneof({ maxDepth: 3 }, word, tie("tree")),
  }));
  const plain = (value) =>
    value instanceof Map
      ? Object.fromEntries([...value].map(([key, each]) => [key, plain(each)]))
      : Array.isArray(value)
        ? value.map(plain)
        : value;
  const same = (value) => void expect(plain(jsonValuesIn(`See: ${JSON.stringify(value, null, 1)}.`))).toEqual([value]);
  fc.assert(fc.property(tree, same), { seed: 1 });
  const noise = fc.string({ unit: fc.constantFrom(..."{}[]\"':,-/*\n", "param_1") });
  fc.assert(
    fc.property(noise, (text) => void read(text)),
    { seed: 1 },
  );
});
