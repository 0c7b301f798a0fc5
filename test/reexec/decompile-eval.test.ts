import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { reexec } from "../../src/reexec/reexec.js";
import { decompileEval, withoutDecompileEval } from "../outside.js";
import { withoutSandbox } from "../sandbox/without-sandbox.js";

const GHIDRA = "decompile-eval-executable-gcc-ghidra.json";

const score = async (file, options) =>
  (await reexec({ testset_path: decompileEval(file), timeout: 1, ...options })).result;
const flags = (verdicts) => verdicts.map(({ compiled, passed }, row) => ({ row, compiled, passed }));
const measured = (column) =>
  flags(JSON.parse(readFileSync(decompileEval("upstream-verdicts.json"), "utf8")).map((row) => row[column]));

describe.skipIf(withoutDecompileEval() || (await withoutSandbox()))("reexec on decompile-eval", () => {
  it("gives upstream's verdict on each of a model's 656 replies", async () => {
    const { rows } = await score("model-outputs.json", { upstream: true });
    expect(flags(rows)).toEqual(measured("model_output"));
  });

  it("gives upstream's verdict on Ghidra's text, and passes more of it than typedefs alone do", async () => {
    const { rows, stub_passes } = await score(GHIDRA, { candidate: "input_asm_prompt" });
    expect(flags(rows.map(({ upstream }) => upstream))).toEqual(measured("raw_ghidra"));
    expect(rows.filter(({ passed }) => passed).length).toBeGreaterThan(399);
    expect(stub_passes.map(({ task_id }) => task_id)).toEqual([38, 50, 58, 69, 74, 129]);
  });

  it("passes every reference source", async () => {
    const { rows } = await score(GHIDRA, { candidate: "c_func" });
    expect(rows.filter(({ passed, upstream }) => passed && upstream.passed)).toHaveLength(656);
  });
});
