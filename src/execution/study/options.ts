import type { Progress } from "../../base/progress.js";

export interface ExecutionOptions {
  /** False compiles and runs candidates in view of the user's files. */
  sandbox: boolean;
  /** Where an outside command runs. */
  cwd: string;
  progress: Progress;
  /** Variables that hold keys, to keep from an outside command whatever their names. */
  withhold?: readonly string[];
}
