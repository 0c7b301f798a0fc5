import { expect, test } from "vitest";
import { toolOptions } from "../../src/binary/programs.js";
import { parsePlan } from "../../src/plan/read.js";
import { withEnv } from "./open.js";

test("a key that a plan keeps under any name is withheld from the compiler and the decompiler", () => {
  withEnv({ GATEWAY_PASS: "0123456789abcdef" });
  expect(toolOptions().env).toHaveProperty("GATEWAY_PASS");
  parsePlan(`
    title: t
    tiers: { T1: { levels: O0 } }
    refiners: { a: { provider: openai, model: m, api_key_env: GATEWAY_PASS } }
    runs: { floor: { refiners: a, tiers: T1 } }`);
  expect(toolOptions().env).not.toHaveProperty("GATEWAY_PASS");
});
