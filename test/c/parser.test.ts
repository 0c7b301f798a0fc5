import { execa } from "execa";
import { expect, test } from "vitest";

test("a program's own start of web-tree-sitter, finishing after ours, does no harm", async () => {
  const script = `
    import { Parser } from "web-tree-sitter";
    const loading = import("./dist/c/functions.js");
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      WebAssembly.instantiate = instantiate;
      await loading;
      return instantiate(...args);
    };
    await Parser.init();
    console.log((await loading).readFunctions("int f(void) { int count; }")[0].locals[0].name);`;
  expect((await execa(process.execPath, ["--input-type=module", "-e", script])).stdout).toBe("count");
});
