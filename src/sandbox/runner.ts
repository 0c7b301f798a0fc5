import { spawn } from "node:child_process";
import { constants } from "node:os";
import { present } from "../base/collections.js";
import { ToolError } from "../base/errors.js";

export interface SandboxLimits {
  cpuMs: number;
  /** A backstop for a program that sleeps. Far above `cpuMs`, so that a busy machine causes no timeout. */
  wallMs: number;
  memoryMiB: number;
  /** The largest file or stream that the command may write. */
  fileBytes: number;
  /** How much of each stream is handed back. */
  outputBytes: number;
}

export interface SandboxCommand {
  /** A `program` is untrusted: one process, no environment, no writing to files. A `tool` is gcc or its like. */
  kind: "program" | "tool";
  argv: readonly string[];
  /** All that the working folder holds, by plain name. */
  files?: Readonly<Record<string, string | Uint8Array>>;
  /** The files to hand back. One that the command did not write comes back empty. */
  wanted?: readonly string[];
  limits?: Partial<SandboxLimits>;
}

export type Ending =
  | { kind: "exit"; code: number }
  | { kind: "signal"; signal: string }
  | { kind: "timeout"; clock: "cpu" | "wall" }
  | { kind: "output-limit" };

export interface Finished {
  ending: Ending;
  stdout: Buffer;
  stderr: Buffer;
  /** What the command wrote to descriptor 3. */
  report: Buffer;
  /** In the order of `wanted`. */
  files: Buffer[];
}

/** One process of assets/sandbox/runner.c. It answers commands in the order in which they were sent. */
export interface Runner {
  send(command: SandboxCommand, limits: SandboxLimits): Promise<Finished>;
  close(): Promise<void>;
}

const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);

/** Nine words, then the arguments, the wanted names and each file's name and content, each after its size. */
function encode({ kind, argv, files = {}, wanted = [] }: SandboxCommand, limits: SandboxLimits): Buffer {
  const { cpuMs, wallMs, memoryMiB, fileBytes, outputBytes } = limits;
  const entries = Object.entries(files);
  const counts = [argv.length, entries.length, wanted.length];
  const parts = [...argv, ...wanted, ...entries.flat()].flatMap((part) => {
    const bytes = typeof part === "string" ? Buffer.from(part) : part;
    return [words(bytes.length), bytes];
  });
  const head = words(Number(kind === "program"), cpuMs, wallMs, memoryMiB, fileBytes, outputBytes, ...counts);
  return Buffer.concat([head, ...parts]);
}

const nameIn = (table: object, value: number): string =>
  Object.entries(table).find(([, known]) => known === value)?.[0] ?? String(value);

function endingOf(kind: number, value: number, { argv }: SandboxCommand): Ending {
  if (kind === 0) return { kind: "exit", code: value };
  if (kind === 1) return { kind: "signal", signal: nameIn(constants.signals, value) };
  if (kind === 2 || kind === 3) return { kind: "timeout", clock: kind === 2 ? "cpu" : "wall" };
  if (kind === 4) return { kind: "output-limit" };
  throw new ToolError(`${argv[0]} could not be started (${nameIn(constants.errno, value)}). Run \`memfloor doctor\`.`);
}

interface SentCommand {
  command: SandboxCommand;
  resolve(finished: Finished): void;
  reject(error: unknown): void;
}

/** Starts a runner, and resolves once it has said that it is ready. */
export function startRunner([program = "", ...args]: readonly string[]): Promise<Runner> {
  // Its own process group keeps a Ctrl-C from it: it tidies up and leaves when our end of its input closes.
  const child = spawn(program, args, { env: {}, detached: true });
  const waiting: SentCommand[] = [];
  let complaint = "";
  let failure: ToolError | undefined;

  /** Yields the number of bytes that it needs next. An answer is two words, then three streams and the wanted files. */
  function* answers(onReady: () => void): Generator<number, never, Buffer> {
    yield 1;
    onReady();
    for (;;) {
      const head = yield 8;
      const { command, resolve, reject } = present(waiting[0]);
      const parts: Buffer[] = [];
      while (parts.length < 3 + (command.wanted?.length ?? 0)) parts.push(yield (yield 4).readUInt32LE());
      waiting.shift();
      const [stdout, stderr, report, ...files] = parts as [Buffer, Buffer, Buffer, ...Buffer[]];
      try {
        const ending = endingOf(head.readUInt32LE(0), head.readUInt32LE(4), command);
        resolve({ ending, stdout, stderr, report, files });
      } catch (error) {
        reject(error);
      }
    }
  }

  return new Promise((ready, failed) => {
    const closed = new Promise<void>((resolve) => {
      child.on("close", (code, signal) => {
        failure = new ToolError(complaint.trim() || `The sandbox ended unexpectedly (${signal ?? code}).`);
        for (const { reject } of waiting.splice(0)) reject(failure);
        failed(failure);
        resolve();
      });
    });
    const runner: Runner = {
      send: (command, limits) =>
        new Promise((resolve, reject) => {
          if (failure) return reject(failure);
          const request = encode(command, limits);
          waiting.push({ command, resolve, reject });
          child.stdin.write(request);
        }),
      close() {
        child.stdin.destroy();
        return closed;
      },
    };

    const reader = answers(() => ready(runner));
    let needed = reader.next().value;
    let chunks: Buffer[] = [];
    let held = 0;
    child.stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      held += chunk.length;
      if (held < needed) return;
      let bytes = Buffer.concat(chunks);
      while (bytes.length >= needed) {
        const part = bytes.subarray(0, needed);
        bytes = bytes.subarray(needed);
        needed = reader.next(part).value;
      }
      chunks = [bytes];
      held = bytes.length;
    });
    child.stderr.on("data", (chunk: Buffer) => {
      complaint += chunk;
    });
    child.on("error", (error) => {
      complaint += error.message;
    });
    // A broken pipe is reported once, with its cause, when the process closes.
    child.stdin.on("error", () => {});
  });
}
