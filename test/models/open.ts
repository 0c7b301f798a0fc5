import { execa } from "execa";
import { expect, onTestFinished, vi } from "vitest";
import { silent } from "../../src/base/progress.js";
import { modelSpec, openModel } from "../../src/models/model-spec.js";

export const REQUEST = { prompt: "Refine: int f(void);", code: "int f(void);", seed: 7 };

/** A model as a plan would give it, closed when the test ends. */
export async function opened(spec, options = {}) {
  const model = await openModel(modelSpec.parse(spec), { cwd: ".", progress: silent, ...options });
  onTestFinished(() => model.close());
  return model;
}

/** A stand-in that is closed when the test ends. */
export async function serving(starting) {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}

/** Sets variables until the test ends. */
export function withEnv(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A process that has ended but has not been reaped counts as gone. */
export async function expectGone(pid) {
  const state = async () => (await execa("ps", ["-o", "stat=", "-p", String(pid)], { reject: false })).stdout.trim();
  await expect.poll(state, { timeout: 20_000 }).toMatch(/^(Z.*)?$/);
}
