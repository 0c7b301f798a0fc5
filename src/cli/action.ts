import { resolve } from "node:path";
import type { CommandUnknownOpts } from "@commander-js/extra-typings";
import type { Progress } from "../base/progress.js";
import { terminalProgress } from "./progress.js";
import { escapeControls } from "./text/layout.js";

/** What every command is given, before its own arguments and flags. */
export interface Context {
  /** The folder named by `-C`, else the working folder. `findStudy(cwd)` gives the study. */
  cwd: string;
  progress: Progress;
}

/** What a command hands back to be printed: `json` under `--json`, else `text`. */
export interface Output {
  json: unknown;
  text: string;
  /** 1 when a check said no, 2 for bad input, 3 when a tool was missing or failed. */
  exitCode?: 0 | 1 | 2 | 3;
}

/**
 * A command's action: does `work` and prints its output. The types of the arguments and flags come from the command's
 * declaration. Every command's file is loaded at each start, so `work` loads the library itself, with `await import`.
 */
export function printing<Args extends unknown[]>(
  work: (context: Context, ...args: Args) => Promise<Output>,
): (this: CommandUnknownOpts, ...args: Args) => Promise<void> {
  return async function (...args) {
    const { C: folder = ".", json } = this.optsWithGlobals();
    const progress = terminalProgress();
    const output = await work({ cwd: resolve(String(folder)), progress }, ...args).finally(progress.close);
    process.stdout.write(`${json ? JSON.stringify(output.json) : escapeControls(output.text)}\n`);
    process.exitCode = output.exitCode ?? 0;
  };
}
