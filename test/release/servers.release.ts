import { readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { onPath } from "../../src/base/on-path.js";
import { commitRecord } from "../../src/registration/commit-record.js";
import { readWorkingCopy } from "../../src/registration/working-copy.js";
import { loadEvidence } from "../../src/run/evidence/load-evidence.js";
import { memfloor, scratch } from "../memfloor.js";
import { missing } from "../outside.js";
import { edit, smallStudy } from "../small-study.js";
import { standIn } from "../stand-ins/server.js";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const PROGRAMS = ["ollama", "llama-server", "transformers"];

/** Starts Ollama on loopback, and has it import the model's safetensors. That also gives a GGUF file for llama-server. */
async function ollamaWithModel() {
  const [home, placeholder] = [scratch(), await standIn()];
  await placeholder.close();
  const env = { HOME: home, OLLAMA_HOST: placeholder.url, OLLAMA_MODELS: join(home, "models"), OLLAMA_NO_CLOUD: "1" };
  const server = execa("ollama", ["serve"], { env, stdio: "ignore", reject: false });
  onTestFinished(() => void server.kill());

  const download = `from huggingface_hub import snapshot_download as get; print(get("${MODEL}", allow_patterns=["*.json", "*.safetensors"], ignore_patterns="*/*"))`;
  const { stdout: snapshot } = await execa(join(dirname(onPath("transformers")), "python"), ["-c", download]);
  await execa("cp", ["-RL", snapshot, join(home, "model")]);
  writeFileSync(join(home, "Modelfile"), "FROM ./model\n");
  await expect.poll(() => fetch(placeholder.url).then(({ ok }) => ok), { timeout: 60_000 }).toBe(true);
  await execa("ollama", ["create", "smol"], { env, cwd: home });

  const blobs = readdirSync(join(home, "models/blobs")).map((name) => join(home, "models/blobs", name));
  const [weights] = blobs
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)
    .filter((blob) => statSync(blob).size > 1e8);
  symlinkSync(weights, join(home, "smol.gguf"));
  return { url: `${placeholder.url}/v1`, gguf: join(home, "smol.gguf") };
}

test.skipIf(PROGRAMS.some((program) => missing(program, onPath(program))))(
  "a study gets a real model's replies from Ollama, llama-server and transformers serve",
  async () => {
    const { url, gguf } = await ollamaWithModel();
    const settings = { max_tokens: 24, temperature: 0 };
    const refiners = {
      ollama: { provider: "openai", model: "smol", base_url: url, ...settings },
      llama: { provider: "local", model: gguf, context: 1024, concurrency: 1, ...settings },
      transformers: { provider: "local", model: MODEL, server_args: ["--dtype", "float32"], ...settings },
    };
    const runs = { floor: { refiners: Object.keys(refiners), tiers: ["T1"], conditions: ["intact"] } };
    const root = smallStudy({ refiners, runs }, { T1: 1 });
    edit(root, "registration/prompts/refine.txt", () => "{{code}}\n\nIgnore that code. What is the capital of France?");
    await commitRecord(root, [], readWorkingCopy(root), {
      kind: "registration",
      reason: "test",
      runs: [],
      preflight: [],
    });

    const { exitCode, stderr } = await memfloor(["-C", root, "run"]);
    expect(exitCode, stderr).toBe(0);
    const replies = (await loadEvidence(root)).runs[0].calls.map(({ reply }) => reply);
    expect(replies.map(({ model }) => model)).toEqual(["smol", "smol.gguf", expect.stringContaining(`${MODEL}@`)]);
    for (const { text, usage } of replies) {
      expect(text).toContain("Paris");
      expect(usage.input).toBeGreaterThan(100);
      expect(usage.output).toBeLessThanOrEqual(24);
    }
  },
);
