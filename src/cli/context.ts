import type { Progress } from "../base/progress.js";

/** What every command is given, besides its own arguments and options. */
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

export type Action<Options> = (context: Context, options: Options, ...args: never[]) => Output | Promise<Output>;
