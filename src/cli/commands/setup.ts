import { MemfloorError, ToolError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { fetchEmbedder } from "../../models/embedder-files.js";
import { prepareDriver } from "../../toolchain/ghidra/driver.js";
import { fetchGhidra } from "../../toolchain/ghidra/install.js";
import { installSandbox } from "../../toolchain/sandbox-setup.js";
import type { Context, Output } from "../context.js";
import doctor from "./doctor.js";

const PARTS: Record<string, (progress: Progress) => Promise<void>> = {
  embedder: fetchEmbedder,
  async sandbox(progress) {
    const { works, detail } = await installSandbox(progress);
    if (!works) throw new ToolError(detail);
  },
  async ghidra(progress) {
    if (!process.env.GHIDRA_INSTALL_DIR) await fetchGhidra(progress);
    await prepareDriver();
  },
};

/** A part that cannot be had does not hold up the others. */
export default async function setup({ progress }: Context, _options: object, parts: string[]): Promise<Output> {
  const failures: Record<string, string> = {};
  for (const [part, fetch] of Object.entries(PARTS)) {
    if (parts.length > 0 && !parts.includes(part)) continue;
    await fetch(progress).catch((error: unknown) => {
      if (!(error instanceof MemfloorError)) throw error;
      failures[part] = error.message;
      progress.notice(`${part}: ${error.message}`);
    });
  }
  const { json, text } = await doctor();
  return { json: { ...json, failures }, text, exitCode: Object.keys(failures).length > 0 ? 3 : 0 };
}
