import { expect, test } from "vitest";
import { CONDITIONS } from "../../src/ablation/catalog.js";
import { checkManipulation } from "../../src/ablation/check.js";
import { seededRandom } from "../../src/base/random.js";
import { readFunctions } from "../../src/c/functions.js";
import { assertPlaceholders, renderPrompt } from "../../src/plan/prompt.js";
import { ablateTier } from "../../src/run/calls/refine-inputs.js";

const text =
  "int FUN_00101200(int param_1)\n{\n  int iVar1;\n  iVar1 = FUN_00101100(param_1,7);\n  return iVar1 + DAT_00104010;\n}\n";
const callee =
  "int FUN_00101100(int param_1,int param_2)\n{\n  int iVar1;\n  iVar1 = param_1 * param_2;\n  DAT_00104010 = iVar1;\n  return iVar1 + 9;\n}\n";
const itemWith = (callees) => ({ tier: "T", id: "f", levels: { O0: { text, dialect: "ghidra", callees } } });
const inputsOf = (condition, prompt = "{{callees}} {{code}}", callees = [{ text: callee }]) =>
  ablateTier(0, { conditions: [condition], draws: 20 }, ["O0"], [itemWith(callees)], prompt).inputs;

test.each(["alpha", "opaque"])("under %s a callee and a global have the same new name in both texts", (condition) => {
  for (const { text, callees } of inputsOf(condition)) {
    const [{ name, parameters, locals }] = readFunctions(callees);
    const global = /\+ (\w+);/.exec(text)[1];
    expect(name).toBe(/= (\w+)\(/.exec(text)[1]);
    expect(callees).toContain(`\n  ${global} = ${locals[0].name};`);
    expect(new Set([name, global, ...[...parameters, ...locals].map((each) => each.name)]).size).toBe(5);
  }
});

test.each(["alpha", "opaque"])("under %s a global of the callees alone takes no other global's name", (condition) => {
  const own = callee.replace("DAT_00104010", "DAT_00104020");
  for (const { text, callees } of inputsOf(condition, undefined, [{ text: own }])) {
    const ofFunction = [readFunctions(text)[0].name, /= (\w+)\(/.exec(text)[1], /\+ (\w+);/.exec(text)[1]];
    expect(ofFunction).not.toContain(/(\w+) = \w+;/.exec(callees)[1]);
  }
});

test("the check fails callees in which a global has the new name of another", () => {
  const [input] = inputsOf("opaque");
  const callees = { intact: callee.replace("DAT_00104010", "DAT_00104020"), ablated: input.callees };
  expect(
    checkManipulation("opaque", [{ intact: text, ablated: input.text, callees }], seededRandom(0)).detail,
  ).toContain("gave DAT_00104020 the name that DAT_00104010 has");
});

test("the function's own input is the same with and without its callees", () => {
  const own = (prompt) => inputsOf("scrambled", prompt).map((input) => input.text);
  expect(own("{{callees}} {{code}}")).toEqual(own("{{code}}"));
  expect(inputsOf("scrambled", "{{code}}")[0]).not.toHaveProperty("callees");
});

test("the callees lose what the condition removes, and are intact beside a twin", () => {
  expect(new Set(inputsOf("scrambled").map(({ callees }) => callees)).size).toBe(20);
  expect(inputsOf("signature")[0].callees).not.toContain("return");
  expect(inputsOf("twin")[0].callees).toBe(callee.trim());
});

test.each(CONDITIONS)("the check of %s passes callees that are under it, and fails those that are not", (condition) => {
  const spec = { conditions: [condition], draws: 40 };
  const { inputs, check } = ablateTier(0, spec, ["O0"], [itemWith([{ text: callee }])], "{{callees}} {{code}}");
  expect(check()[0].status).not.toBe("fail");
  // `scrambled-typed` may leave a text as it was, and so may the two that leave the callees alone.
  const wrong = ["intact", "twin", "scrambled-typed"].includes(condition) ? callee.replace("9", "8") : callee;
  const callees = { intact: callee, ablated: wrong };
  const texts = inputs.map((input) => ({ intact: text, ablated: input.text, callees }));
  expect(checkManipulation(condition, texts, seededRandom(0))).toMatchObject({
    status: "fail",
    detail: expect.stringContaining("in the callees"),
  });
});

test("a made-up name in the callees that no condition reaches fails the check", () => {
  const item = itemWith([{ text: callee.replace("+ 9", "+ table_00402000") }]);
  const check = (prompt) => ablateTier(0, { conditions: ["opaque"], draws: 1 }, ["O0"], [item], prompt).check()[0];
  expect([check("{{code}}").status, check("{{callees}} {{code}}").status]).toEqual(["pass", "fail"]);
  expect(check("{{callees}} {{code}}").detail).toContain("table_00402000");
});

test("a prompt that wants the callees is refused for an item whose callees are not known", () => {
  expect(() => inputsOf("intact", "{{callees}}", null)).toThrow("callees of T/f at O0 are not known");
  expect(inputsOf("intact", "{{callees}}", [])[0].callees).toBe("");
});

test("a placeholder inside the code stays text", () => {
  expect(renderPrompt("{{code}}|{{callees}}", '"{{callees}}$&"', '"{{code}}"')).toBe('"{{callees}}$&"|"{{code}}"');
});

test.each([
  ["{{asm}}", "refine", "a level such as asm-O0"],
  ["{{ callees }}", "refine", 'Did you mean "{{callees}}"?'],
  ["{{callees}}", "judge", "no placeholder of a judge run"],
])("the placeholder %s is refused in a %s run", (placeholder, kind, words) => {
  expect(() => assertPlaceholders("p", `{{code}} {{"a": 1}} {{0}} ${placeholder}`, kind)).toThrow(words);
});
