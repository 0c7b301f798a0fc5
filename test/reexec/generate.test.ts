import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { inputWarning } from "../../src/reexec/pipelines.js";
import { reexec } from "../../src/reexec/reexec.js";
import { withoutSandbox } from "../sandbox/without-sandbox.js";
import { fakeLauncher } from "../stand-ins/launchers.js";
import { openaiError, openaiStandIn } from "../stand-ins/openai.js";
import { benchRow, evalRow, folderWith, RIGHT, WRONG } from "./rows.js";

const FILES = { testset_path: "set.json", output_path: "out.json" };
const saved = (cwd) => JSON.parse(readFileSync(join(cwd, "out.json"), "utf8"));

const servers = [];
async function serving(script) {
  const server = await openaiStandIn(script);
  servers.push(server);
  return { server, model: { model_path: "m", base_url: server.url, concurrency: 1 } };
}
afterEach(async () => {
  vi.unstubAllEnvs();
  await Promise.all(servers.splice(0).map((server) => server.close()));
});

describe("reexec's generation", () => {
  const asm = "<func0>:\nlea (%rdi,%rsi,1),%eax\nret";
  const question = "\n# What is the source code?\n";

  it("refuses an empty input before any call, and names the fields that are filled", async () => {
    const { server, model } = await serving();
    const cwd = folderWith([benchRow({ asm: " " })]);
    await expect(reexec({ ...FILES, ...model }, { cwd })).rejects.toThrow(
      /"asm" is empty.*--decompiler: ghidra_pseudo/,
    );
    expect(server.requests).toEqual([]);
  });

  it("says how to raise the budget where there is no study", async () => {
    const { model } = await serving();
    const options = { ...FILES, ...model, price: "1000,1000", budget_usd: 0.0001, only_save: 1 };
    await expect(reexec(options, { cwd: folderWith([evalRow()]) })).rejects.toThrow(
      /Raise --budget_usd, and run the same/,
    );
  });

  it.each([
    ["vllm", evalRow({ type: "O2" }), {}, `# This is the assembly code:\n${asm}\n${question}`],
    [
      "tgi",
      evalRow({ type: "O2" }),
      { num_shards: 4, server: "vllm" },
      `# This is the assembly code with O2 optimization:\n${asm}\n${question}`,
    ],
    [
      "single",
      evalRow({ type: "O2" }),
      { data_path: "set.json" },
      `# This is the assembly code with O2 optimization:\n${asm}${question}`,
    ],
    ["bench", benchRow(), {}, `# This is the assembly code:\n<add>:\nret${question}`],
  ])("sends the prompt of upstream's %s script, greedily and for 512 tokens", async (_, record, flags, prompt) => {
    const { server, model } = await serving();
    await reexec({ ...FILES, ...model, ...flags, only_save: 1 }, { cwd: folderWith([record]) });
    expect(server.requests.map(({ json }) => json)).toMatchObject([{ prompt, temperature: 0, max_tokens: 512 }]);
  });

  it.each([
    [
      "vllm",
      { gpus: 2, gpu_memory_utilization: 0.5, max_total_tokens: 4096 },
      ["--tensor-parallel-size 2", "--gpu-memory-utilization 0.5", "--max-model-len 4096"],
    ],
    [
      "tgi",
      { num_shards: 4, max_input_len: 8000, max_batch_prefill_tokens: 36_000 },
      ["--num-shard 4", "--dtype bfloat16", "--max-input-length 8000", "--max-total-tokens 8800", "tokens 36000"],
    ],
  ])("starts %s with upstream's flags", async (kind, flags, expected) => {
    const cwd = folderWith([evalRow()]);
    const launched = fakeLauncher(cwd, kind, { text: RIGHT });
    vi.stubEnv("PATH", `${cwd}:${process.env.PATH}`);
    await reexec({ ...FILES, model_path: cwd, only_save: 1, ...flags }, { cwd });
    for (const flag of expected) expect(launched().args.join(" ")).toContain(flag);
    expect(saved(cwd)[0].output).toBe(RIGHT);
  });

  it("resumes after a failure, and asks for no reply twice", async () => {
    const cwd = folderWith([0, 1, 2].map((task_id) => evalRow({ task_id })));
    const { server, model } = await serving(({ index }) => (index === 2 ? openaiError(401, "no") : `reply ${index}`));
    const options = { ...FILES, ...model, only_save: 1 };
    await expect(reexec(options, { cwd })).rejects.toThrow();
    await reexec(options, { cwd });
    await reexec(options, { cwd });
    expect(saved(cwd).map(({ output }) => output)).toEqual(["reply 0", "reply 1", "reply 3"]);
    expect(server.prompts).toHaveLength(4);
  });

  it("reuses no reply under other sampling settings, and replaces none", async () => {
    const cwd = folderWith([0, 1].map((task_id) => evalRow({ task_id })));
    const { model } = await serving(({ index }) => (index === 1 ? openaiError(401, "no") : `reply ${index}`));
    const options = { ...FILES, ...model, only_save: 1 };
    await expect(reexec(options, { cwd })).rejects.toThrow();
    await reexec({ ...options, temperature: 0.7 }, { cwd });
    await expect(reexec(options, { cwd })).rejects.toThrow(/another model, test set or settings/);
    expect(saved(cwd).map(({ output }) => output)).toEqual(["reply 2", "reply 3"]);
  });

  it("wants a price and a budget before it sends a key", async () => {
    const { server, model } = await serving();
    const run = (flags) => reexec({ ...FILES, ...model, api_key_env: "K", ...flags }, { cwd: folderWith([evalRow()]) });
    await expect(run({})).rejects.toThrow(/--price/);
    await expect(run({ price: "3,15" })).rejects.toThrow(/--budget_usd/);
    expect(server.requests).toEqual([]);
  });

  it("warns when a model is given the other kind of input", () => {
    const pseudo = "int func0(int param_1)\n\n{\n  return param_1;\n}";
    expect(inputWarning("LLM4Binary/llm4decompile-9b-v2", [asm])).toMatch(/trained on pseudo-code.*hold assembly/);
    expect(inputWarning("llm4decompile-6.7b-v1.5.gguf", [pseudo])).toMatch(/trained on assembly.*hold pseudo-code/);
    expect(inputWarning("LLM4Binary/llm4decompile-9b-v2", [pseudo])).toBeUndefined();
    expect(inputWarning("llm4decompile-1.3b-v1.6", [asm])).toBeUndefined();
  });
});

describe.skipIf(await withoutSandbox())("reexec with repeats", () => {
  it("saves and averages every repeat, counts cut-off replies, and scores the saved file alike", async () => {
    const cwd = folderWith([evalRow()]);
    const turns = [RIGHT, WRONG, RIGHT, { text: "int func0(int a, int b) { int", stop: "length" }];
    const { server, model } = await serving(({ index }) => turns[index]);
    const { result } = await reexec({ ...FILES, ...model, repeat: 4, temperature: 0.8 }, { cwd });
    expect(result).toMatchObject({ repeats: 4, truncated: 1, levels: { O0: { compile_rate: 0.75, run_rate: 0.5 } } });
    expect(saved(cwd)[0]).toMatchObject({ output: RIGHT, outputs: [RIGHT, WRONG, RIGHT, turns[3].text] });
    expect(new Set(server.requests.map(({ json }) => json.seed)).size).toBe(4);
    expect((await reexec({ testset_path: "out.json" }, { cwd })).result).toEqual(result);
  });
});
