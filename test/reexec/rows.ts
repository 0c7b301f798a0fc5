import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../memfloor.js";

export const RIGHT = "int func0(int a, int b) { return a + b; }";
export const WRONG = "int func0(int a, int b) { return a - b; }";

/** A record of decompile-eval. */
export const evalRow = (fields) => ({
  task_id: 0,
  type: "O0",
  c_func: `#include <stdlib.h>\n${RIGHT}`,
  c_test: "#include <assert.h>\nint main() { assert(func0(1, 2) == 3); assert(func0(5, 0) == 5); }",
  input_asm_prompt: "<func0>:\nlea (%rdi,%rsi,1),%eax\nret\n",
  ...fields,
});

/** A record of decompile-bench. */
export const benchRow = (fields) => ({
  index: 0,
  func_name: "add",
  func_dep: "#include <assert.h>",
  func: "int add(int a, int b) { return a + b; }",
  test: "int main() { assert(add(1, 2) == 3); assert(add(5, 0) == 5); }",
  opt: "O0",
  language: "c",
  asm: " <add>:\nret\n",
  ghidra_pseudo: "int4 add(int4 param_1,int4 param_2)\n{\n  return param_1 + param_2;\n}",
  ...fields,
});

/** Writes the records into a new folder, as `set.json`. */
export function folderWith(records) {
  const cwd = scratch();
  writeFileSync(join(cwd, "set.json"), JSON.stringify(records));
  return cwd;
}
