import { realpathSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { scratch } from "../memfloor.js";
import { expectGone, opened, REQUEST, withEnv } from "./open.js";

async function call(script, settings = {}, { request, ...options } = {}) {
  const model = await opened({ provider: "command", command: ["sh", "-c", script], ...settings }, options);
  return model.call({ ...REQUEST, ...request });
}

describe("a command", () => {
  it("reads the prompt, or the bare code, and its output is the reply", async () => {
    expect((await call("cat; echo noise >&2")).reply).toMatchObject({ text: REQUEST.prompt, stop: "end" });
    expect((await call("cat", { input: "code" })).exchange).toEqual({ request: REQUEST.code, response: REQUEST.code });
  });

  it("runs in the study's folder and is told the seed", async () => {
    const cwd = scratch();
    expect((await call("pwd -P; echo $MEMFLOOR_SEED", {}, { cwd })).reply.text).toBe(`${realpathSync(cwd)}\n7\n`);
  });

  it("gets its arguments as written, with no shell between", async () => {
    const { reply } = await call("", { command: ["printf", "%s|", "a b", "$HOME", "*", ""] });
    expect(reply.text).toBe("a b|$HOME|*||");
  });

  it("need not read a long input", async () => {
    expect((await call("echo done", {}, { request: { prompt: "x".repeat(1 << 21) } })).reply.text).toBe("done\n");
  });

  it("sees only the keys that the plan gives it, and those are not stored", async () => {
    withEnv({ ANTHROPIC_API_KEY: "a", GATE: "b", MY_KEY: "0123456789abcdef" });
    const script = 'echo "$ANTHROPIC_API_KEY$GATE$MY_KEY"; echo "$MY_KEY" >&2';
    expect((await call(script, {}, { withhold: ["GATE"] })).reply.text).toBe("\n");
    expect((await call(script, { keys_env: ["MY_KEY"] }, { withhold: ["GATE", "MY_KEY"] })).reply.text).toBe(
      "[key removed]\n",
    );
    expect(JSON.stringify(await call(`${script}; exit 1`, { keys_env: ["MY_KEY"] }))).not.toContain("0123456789");
  });

  it.each([
    ["echo half; echo broke >&2; exit 3", "rejected", "ended with status 3: broke"],
    ["exit 75", "transient", "ended with status 75"],
    ["exec ./no-such-refiner", "rejected", "could not be started"],
    ["exec yes", "rejected", "more than the limit of 4 MiB"],
  ])("that does `%s` gives no result", async (script, cause, words) => {
    expect((await call(script)).failure).toMatchObject({ cause, message: expect.stringContaining(words) });
  });

  it("is ended with its children at timeout_s", async () => {
    const { failure, exchange } = await call("sleep 600 & echo $!; wait", { timeout_s: 1 });
    expect(failure.message).toContain("timeout_s");
    expect(exchange.response).toMatch(/^\d+\n$/);
    await expectGone(exchange.response.trim());
  });

  it("leaves nothing running behind it", async () => {
    await expectGone((await call("sleep 600 & echo $!")).reply.text.trim());
  });
});
