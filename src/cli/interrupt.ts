import { Interrupted } from "../base/errors.js";
import type { Progress } from "../base/progress.js";

/** Does `work` with a signal that the first Ctrl-C aborts, so that paid calls in flight can land. A second one exits. */
export async function untilInterrupted<T>(progress: Progress, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let firstAt = 0;
  const interrupt = (): void => {
    // npm and npx pass on the signal that the terminal has already sent.
    if (firstAt && Date.now() - firstAt > 200) process.exit(130);
    if (firstAt) return;
    firstAt = Date.now();
    progress.notice("Stopping once the calls in flight are back. Press Ctrl-C again to give them up.");
    controller.abort();
  };
  const signals = ["SIGINT", "SIGTERM"];
  for (const name of signals) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    // Ctrl-C reaches git and the compilers too. Whatever they then report, the cause is the user's.
    const stopped = new Interrupted();
    progress.notice(stopped.message);
    return process.exit(stopped.exitCode);
  } finally {
    for (const name of signals) process.off(name, interrupt);
  }
}
