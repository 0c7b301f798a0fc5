import { afterEach, expect, it, vi } from "vitest";
import { modelSpec } from "../../src/models/model-spec.js";
import { completeCalls } from "../../src/run/calls/complete-calls.js";
import { readLedger } from "../../src/run/ledger/state.js";
import { scratch } from "../memfloor.js";
import { served } from "../small-study.js";
import { openaiStandIn } from "../stand-ins/openai.js";

/** A disk with `free` bytes left for ledgers: a write that does not fit is cut short, and deleting a file frees its size. */
const disk = vi.hoisted(() => ({ free: Number.POSITIVE_INFINITY, othersTakeAll: false }));
vi.mock("node:fs", async (load) => {
  const fs = await load();
  return {
    ...fs,
    writeFileSync(file, content, ...rest) {
      if (typeof file !== "number") return fs.writeFileSync(file, content, ...rest);
      const fitting = content.slice(0, disk.free);
      fs.writeFileSync(file, fitting);
      disk.free -= fitting.length;
      if (fitting !== content) throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
    },
    rmSync(path, options) {
      if (!disk.othersTakeAll) disk.free += fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0;
      fs.rmSync(path, options);
    },
  };
});

let server;
afterEach(() => server.close());

it.each([
  ["the space that was held back", false],
  ["space that the user frees, if another program takes that too", true],
])("on a full disk, replies in flight are stored in %s", async (_, othersTakeAll) => {
  server = await openaiStandIn(() => ({ text: "ok", delayMs: 50 }));
  const calls = Array.from({ length: 40 }, (_, index) => ({
    id: `c${index}`,
    model: "a",
    request: { prompt: `p${index}`, code: "", seed: 0 },
  }));
  const notice = vi.fn(() => Object.assign(disk, { free: 1e9 }));
  const models = { a: modelSpec.parse(served(server)) };
  const job = { folder: scratch(), calls, models, budgetUsd: 0, cwd: ".", progress: { advance() {}, notice } };
  Object.assign(disk, { free: 9000, othersTakeAll });

  await expect(completeCalls(job)).rejects.toThrow("no space left");
  expect(notice).toHaveBeenCalledTimes(othersTakeAll ? 1 : 0);
  expect(server.prompts.length).toBeLessThan(40);
  expect(readLedger(job.folder).replies.size).toBe(server.prompts.length);
  await completeCalls(job);
  expect(server.prompts).toHaveLength(40);
});
