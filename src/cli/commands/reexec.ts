import type { ReexecOptions } from "../../reexec/options.js";
import { reexec } from "../../reexec/reexec.js";
import type { Context, Output } from "../context.js";
import { untilInterrupted } from "../interrupt.js";
import { formatResult } from "../reexec-text.js";

export default async function reexecCommand({ cwd, progress }: Context, options: ReexecOptions): Promise<Output> {
  const { result, saved } = await reexec(options, {
    cwd,
    progress,
    whileGenerating: (work) => untilInterrupted(progress, work),
  });
  const parts = [result && formatResult(result), saved && `Saved to ${saved}`];
  return { json: { ...result, saved }, text: parts.filter(Boolean).join("\n") };
}
