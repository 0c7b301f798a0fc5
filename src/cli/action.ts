import { resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import type { Action } from "./context.js";
import { inert } from "./layout.js";

/** An action handler that loads its command's module only when it is called, so that `--help` loads none. */
export function lazy(load: () => Promise<{ default: Action<never> }>): (this: Command) => Promise<void> {
  return async function (this: Command) {
    // By default V8 optimises so much of a WebAssembly module that the work competes with the embedder for processors.
    setFlagsFromString("--wasm-tiering-budget=100000000");
    const { C: folder = ".", json } = this.optsWithGlobals<{ C?: string; json?: boolean }>();
    const [{ default: action }, { terminalProgress }] = await Promise.all([load(), import("./progress.js")]);
    const progress = terminalProgress();
    const context = { cwd: resolve(folder), progress };
    try {
      const output = await action(context, this.opts() as never, ...(this.processedArgs as never[]));
      progress.close();
      process.stdout.write(`${json ? JSON.stringify(output.json) : inert(output.text)}\n`);
      process.exitCode = output.exitCode ?? 0;
    } finally {
      progress.close();
    }
  };
}
