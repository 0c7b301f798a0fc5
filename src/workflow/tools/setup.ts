import { MemfloorError, ToolError } from "../../base/errors.js";
import { type Progress, silent } from "../../base/progress.js";
import { prepareDriver } from "../../decompilers/ghidra/driver/driver.js";
import { fetchGhidra } from "../../decompilers/ghidra/driver/install.js";
import { installSandbox } from "../../sandbox/setup.js";
import { fetchEmbedder } from "../../scoring/embedder/files.js";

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

/** Fetches these parts, or all if none is named, and returns the failures by part. A failure does not stop the rest. */
export async function setup(
  parts: readonly string[] = [],
  progress: Progress = silent,
): Promise<Record<string, string>> {
  const failures: Record<string, string> = {};
  for (const [part, fetch] of Object.entries(PARTS)) {
    if (parts.length > 0 && !parts.includes(part)) continue;
    await fetch(progress).catch((error: unknown) => {
      if (!(error instanceof MemfloorError)) throw error;
      failures[part] = error.message;
      progress.notice(`${part}: ${error.message}`);
    });
  }
  return failures;
}
