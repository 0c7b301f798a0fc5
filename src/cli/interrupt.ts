import { Interrupted } from "../base/errors.js";
import { progress } from "./program.js";

/**
 * Does `work`, and aborts its signal at the first Ctrl-C, so that it can still store the replies to calls that are
 * already paid for. A second Ctrl-C exits at once.
 */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let firstAt = 0;
  const interrupt = (): void => {
    // Under npm or npx one Ctrl-C arrives twice, from the terminal and from npm, so a quick repeat is ignored.
    if (firstAt && Date.now() - firstAt > 200) process.exit(130);
    if (firstAt) return;
    firstAt = Date.now();
    progress.notice("Stopping once the calls in flight are back. Press Ctrl-C again to give them up.");
    controller.abort();
  };
  // A closed terminal sends SIGHUP, perhaps more than once, and then fails every write to it.
  const hangUp = (): void => {
    for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
    controller.abort();
  };
  process.on("SIGHUP", hangUp);
  const signals = ["SIGINT", "SIGTERM"];
  for (const name of signals) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    // Ctrl-C also stops git and the compilers. Report the interruption, not the errors that it caused in them.
    const stopped = new Interrupted();
    progress.notice(stopped.message);
    return process.exit(stopped.exitCode);
  } finally {
    process.off("SIGHUP", hangUp);
    for (const name of signals) process.off(name, interrupt);
  }
}
