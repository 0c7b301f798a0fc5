import { realpathSync } from "node:fs";
import { basename, delimiter } from "node:path";
import { execa } from "execa";
import { describe, expect, it, onTestFinished } from "vitest";
import { modelSpec } from "../../../src/models/model-spec.js";
import { scratch } from "../../memfloor.js";
import { fakeLauncher } from "../../stand-ins/launchers.js";
import { standIn } from "../../stand-ins/server.js";
import { expectGone, opened, REQUEST, serving, withEnv } from "../open.js";

function launcher(server, options) {
  const folder = realpathSync(scratch());
  withEnv({ PATH: folder + delimiter + process.env.PATH, MEMFLOOR_CACHE: scratch() });
  return {
    folder,
    launched: fakeLauncher(folder, server, options),
    spec: { provider: "local", model: folder, server },
  };
}

describe("a server that memfloor starts", () => {
  it("is vLLM on loopback with the plan's flags and no keys, and is stopped on close", async () => {
    const { folder, launched, spec } = launcher("vllm", { text: "int g;" });
    withEnv({ OPENAI_API_KEY: "a", HF_TOKEN: "b", GATE: "c", CUDA_VISIBLE_DEVICES: "1" });
    const settings = { api: "completions", server_args: ["--tensor-parallel-size", "2"] };
    const model = await opened({ ...spec, ...settings }, { withhold: ["GATE"] });
    expect((await model.call(REQUEST)).reply).toMatchObject({ text: "int g;", model: basename(folder) });
    expect(model.facts).toEqual({ server: "vllm 9.9.9", folder_sha256: expect.any(String) });

    const { args, env, pid, requests } = launched();
    expect(args).toEqual([
      ...[
        "serve",
        folder,
        "--served-model-name",
        basename(folder),
        "--host",
        "127.0.0.1",
        "--port",
        expect.any(String),
      ],
      ...["--max-model-len", "8192", "--generation-config", "vllm", "--tensor-parallel-size", "2"],
    ]);
    expect(requests).toMatchObject([{ path: "/v1/completions", json: { prompt: REQUEST.prompt, temperature: 0 } }]);
    expect(env).toMatchObject({ CUDA_VISIBLE_DEVICES: "1", VLLM_NO_USAGE_STATS: "1" });
    expect([env.OPENAI_API_KEY, env.HF_TOKEN, env.GATE]).toEqual([undefined, undefined, undefined]);
    await model.close();
    await expectGone(pid);
  });

  it("is TGI on the port asked for, once that is free, with a hub model pinned to a commit", async () => {
    const { launched, spec } = launcher("tgi");
    const commit = "c".repeat(40);
    const headers = { "x-repo-commit": commit, etag: `"${"e".repeat(40)}"`, "content-length": 9 };
    const hub = await standIn(() => ({ headers, body: "" }));
    withEnv({ HF_ENDPOINT: hub.url });
    const { port } = new URL(hub.url);
    const onThatPort = { ...spec, model: "owner/name", api: "completions", port: Number(port) };
    await expect(opened(onThatPort)).rejects.toThrow(`Port ${port} is not free`);

    // The hub is gone from here on, so the commit can only have come from the cache.
    await hub.close();
    const model = await opened(onThatPort);
    await model.call(REQUEST);
    expect(model.facts).toEqual({ server: "tgi 9.9.9", revision: commit });
    expect(launched()).toMatchObject({
      args: [
        "--model-id",
        "owner/name",
        "--revision",
        commit,
        "--hostname",
        "127.0.0.1",
        "--port",
        port,
        "--max-total-tokens",
        "8192",
      ],
      requests: [{ path: "/generate" }],
    });
  });

  it("that fails to start is an error that shows its last words", async () => {
    const { spec } = launcher("vllm", { fail: "CUDA out of memory" });
    await expect(opened(spec)).rejects.toThrow(/vllm ended with status 1.*\n.*CUDA out of memory/);
  });

  it("is refused, with the version that is needed, if it is a vLLM too old for the flags", async () => {
    const { spec } = launcher("vllm", { fail: "unrecognized arguments", version: "0.5.2" });
    await expect(opened(spec)).rejects.toThrow("vllm 0.5.2 is too old: memfloor needs 0.8.0 or later");
  });

  it("that dies later stops the run instead of being retried", async () => {
    const { launched, spec } = launcher("vllm");
    const model = await opened(spec);
    process.kill(launched().pid, "SIGKILL");
    const failure = async () => (await model.call(REQUEST)).failure;
    await expect
      .poll(failure, { timeout: 20_000 })
      .toMatchObject({ cause: "rejected", message: expect.stringContaining("killed") });
  });

  it("ends when memfloor is killed with SIGKILL", async () => {
    const { launched, spec } = launcher("tgi");
    const script = `
      const { openModel } = await import("./dist/models/model-spec.js");
      await openModel(${JSON.stringify(modelSpec.parse({ ...spec, api: "completions" }))}, { cwd: ".", progress: { notice() {} } });
      console.log("ready");`;
    const parent = execa(process.execPath, ["--input-type=module", "-e", script], { reject: false });
    onTestFinished(() => void parent.kill("SIGKILL"));
    for await (const line of parent.iterable()) if (line === "ready") parent.kill("SIGKILL");
    expect((await parent).signal).toBe("SIGKILL");
    await expectGone(launched().pid);
  });

  it("is never started for a model that is nowhere, and a missing server says how to get it", async () => {
    const { spec } = launcher("vllm");
    withEnv({ HF_ENDPOINT: (await serving(standIn(() => undefined))).url });
    await expect(opened({ ...spec, model: "./absent" })).rejects.toThrow("absent does not exist");
    await expect(opened({ ...spec, model: "owner/absent" })).rejects.toThrow(
      "neither a path in . nor a model on Hugging Face",
    );
    withEnv({ PATH: scratch() });
    await expect(opened({ provider: "local", model: "m.gguf" })).rejects.toThrow(
      "llama-server is not on PATH. Install llama.cpp",
    );
  });
});
