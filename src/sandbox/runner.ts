import { spawn } from "node:child_process";
import { constants } from "node:os";
import type { Readable } from "node:stream";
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
  /** A program that assets/sandbox/loader.c runs from memory, in place of the file that `argv` names. */
  image?: Uint8Array;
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
  cpuMs: number;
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

/**
 * Ten words, then the arguments, the wanted names, each file's name and content, and the image. Each of those stands
 * after its size and before a zero byte.
 */
function encode({ kind, argv, files = {}, wanted = [], image }: SandboxCommand, limits: SandboxLimits): Buffer {
  const { cpuMs, wallMs, memoryMiB, fileBytes, outputBytes } = limits;
  const entries = Object.entries(files);
  const parts = [...argv, ...wanted, ...entries.flat(), image ?? ""];
  const bytes = parts.reduce((sum, part) => sum + 4 + Buffer.byteLength(part) + 1, 0);
  const head = [kind === "tool" ? 0 : image ? 2 : 1, bytes, cpuMs, wallMs, memoryMiB, fileBytes, outputBytes];
  const request = Buffer.alloc(4 * 10 + bytes);
  let at = 0;
  for (const word of [...head, argv.length, entries.length, wanted.length]) at = request.writeUInt32LE(word, at);
  for (const part of parts) {
    const size = Buffer.byteLength(part);
    at = request.writeUInt32LE(size, at);
    if (typeof part === "string") request.write(part, at);
    else request.set(part, at);
    at += size + 1;
  }
  return request;
}

const nameIn = (table: Readonly<Record<string, number>>, value: number): string =>
  Object.keys(table).find((name) => table[name] === value) ?? String(value);

function endingOf(kind: number, value: number, { argv }: SandboxCommand): Ending {
  if (kind === 0) return { kind: "exit", code: value };
  if (kind === 1) return { kind: "signal", signal: nameIn(constants.signals, value) };
  if (kind === 2 || kind === 3) return { kind: "timeout", clock: kind === 2 ? "cpu" : "wall" };
  if (kind === 4) return { kind: "output-limit" };
  throw new ToolError(`${argv[0]} could not be started (${nameIn(constants.errno, value)}). Run \`memfloor doctor\`.`);
}

/**
 * An answer is its size, two words for the ending and one for the time. Then come three streams and the wanted files,
 * each after its size.
 */
function decode(answer: Buffer, command: SandboxCommand): Finished {
  let at = 16;
  const nextPart = (): Buffer => {
    const start = at + 4;
    at = start + answer.readUInt32LE(at);
    return answer.subarray(start, at);
  };
  return {
    ending: endingOf(answer.readUInt32LE(4), answer.readUInt32LE(8), command),
    cpuMs: answer.readUInt32LE(12),
    stdout: nextPart(),
    stderr: nextPart(),
    report: nextPart(),
    files: command.wanted?.map(nextPart) ?? [],
  };
}

/** Calls `onAnswer` with each whole answer in a stream. */
function readAnswers(stream: Readable, onAnswer: (answer: Buffer) => void): void {
  let [parts, held, needed]: [Buffer[], number, number] = [[], 0, 4];
  stream.on("data", (chunk: Buffer) => {
    parts.push(chunk);
    held += chunk.length;
    if (held < needed) return;
    let rest = parts.length > 1 ? Buffer.concat(parts) : chunk;
    for (;;) {
      needed = rest.length < 4 ? 4 : rest.readUInt32LE();
      if (rest.length < needed) break;
      onAnswer(rest.subarray(0, needed));
      rest = rest.subarray(needed);
    }
    [parts, held] = [rest.length > 0 ? [rest] : [], rest.length];
  });
}

/** Starts a runner, and resolves once it has said that it is ready. */
export async function startRunner([program = "", ...args]: readonly string[]): Promise<Runner> {
  // Its own process group keeps a Ctrl-C from it: it tidies up and leaves when our end of its input closes.
  const child = spawn(program, args, { env: {}, detached: true });
  const complaints: string[] = [];
  child.stderr.on("data", (chunk: Buffer) => complaints.push(String(chunk)));
  child.on("error", (error) => complaints.push(error.message));
  // A broken pipe is reported with its cause, when the process closes.
  child.stdin.on("error", () => {});

  const waiting: { resolve(answer: Buffer): void; reject(error: ToolError): void }[] = [];
  let failure: ToolError | undefined;
  const nextAnswer = (): Promise<Buffer> =>
    new Promise((resolve, reject) => (failure ? reject(failure) : waiting.push({ resolve, reject })));
  readAnswers(child.stdout, (answer) => waiting.shift()?.resolve(answer));
  const closed = new Promise<void>((resolve) =>
    child.on("close", (code, signal) => {
      failure = new ToolError(complaints.join("").trim() || `The sandbox ended unexpectedly (${signal ?? code}).`);
      for (const { reject } of waiting.splice(0)) reject(failure);
      resolve();
    }),
  );

  // Its first answer is an empty one.
  await nextAnswer();
  return {
    async send(command, limits) {
      // The commands of one tick go in one write.
      child.stdin.cork();
      process.nextTick(() => child.stdin.uncork());
      child.stdin.write(encode(command, limits));
      return decode(await nextAnswer(), command);
    },
    close() {
      child.stdin.destroy();
      return closed;
    },
  };
}
