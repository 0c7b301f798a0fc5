import { expect, test, vi } from "vitest";
import { ablate } from "../../src/ablation/ablate.js";
import { recogniseDialect } from "../../src/decompilers/dialect.js";

vi.mock("../../src/decompilers/dialects.js", async (original) => {
  const { ghidra } = await original();
  const madeUpKind = (name) => (/^(?:sub|dword)_[0-9A-F]+$/.test(name) ? "data" : undefined);
  return { another: { ...ghidra, madeUpKind, isBuiltIn: (name) => name === "_DWORD" }, ghidra };
});

const OTHER = "_DWORD sub_1200(int a) { return sub_1300(a) + dword_4010; }";

test("a text is in the dialect that knows most of its names, and plain C counts as Ghidra's", () => {
  expect(recogniseDialect(OTHER)).toBe("another");
  expect(recogniseDialect("undefined4 FUN_00101129(int param_1) { int sub_1; return param_1; }")).toBe("ghidra");
  expect(recogniseDialect("int twice(int n) { return 2 * n; }")).toBe("ghidra");
});

test("a condition renames what the text's own dialect made up", () => {
  expect(ablate(OTHER, "opaque", Math.random).text).toBe("_DWORD v1(int v2) { return v3(v2) + v4; }");
});
