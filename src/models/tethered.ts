import { spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";

/** A program, and all that it starts, that cannot outlive memfloor. */
export interface Tethered {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** The exit status as a shell gives it, or null if the program had to be killed. Its output has been read by then. */
  ended: Promise<number | null>;
  /** Asks the program to end, and kills it if it has not within the grace period. */
  stop(): void;
  kill(): void;
}

/** Long enough for a launcher to stop workers that it has put in process groups of their own. */
const GRACE_SECONDS = 15;

/** How long output may still arrive from a process that has left the group but holds the pipe. */
const DRAIN_MS = 2000;

/**
 * The shell script that runs the program. Descriptor 3 is a pipe from memfloor, which the kernel closes however
 * memfloor ends, even by kill -9. A background guard waits for that, sends SIGTERM to the process group, and SIGKILL
 * after the grace period. The first trap kills what is left of the group as soon as the program itself has ended.
 */
const TETHER = `
trap 'kill -KILL 0' TERM
{ trap '' TERM; read -r _ <&3; kill -TERM 0; sleep ${GRACE_SECONDS}; kill -KILL 0; } >/dev/null 2>&1 &
guard=$!
(exec "$@" 3<&-)
status=$?
kill -KILL $guard
wait $guard 2>/dev/null
exit $status`;

/** The statuses with which a shell says that it could not find or could not run a program. */
export const NOT_STARTED: readonly (number | null)[] = [126, 127];

export function tether(argv: readonly string[], options: { cwd: string; env: Record<string, string> }): Tethered {
  const child = spawn("/bin/sh", ["-c", TETHER, "sh", ...argv], {
    ...options,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const lifeline = child.stdio[3];
  let running = true;
  const kill = (): void => {
    try {
      if (running && child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group is already empty.
    }
  };
  // A program need not read its input.
  for (const pipe of [child.stdin, lifeline]) pipe?.on("error", () => {});
  child.on("exit", () => {
    kill();
    running = false;
    setTimeout(() => child.stdio.forEach((pipe) => void pipe?.destroy()), DRAIN_MS).unref();
  });
  const ended = new Promise<number | null>((resolve) => {
    child.on("close", resolve);
    child.on("error", () => resolve(127));
  });
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: child.stderr,
    ended,
    stop: () => lifeline?.destroy(),
    kill,
  };
}

/** Keeps the last characters that some streams gave, to show when their program fails. */
export function tailOf(streams: readonly Readable[], characters: number): () => string {
  let tail = "";
  for (const stream of streams) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      tail = (tail + text).slice(-characters);
    });
  }
  return () => tail;
}
