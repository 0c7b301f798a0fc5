import { spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import type * as z from "zod";
import { ToolError } from "../../../base/errors.js";
import { toolOptions } from "../../../binary/programs.js";
import type { Ghidra } from "./install.js";
import { jdkProgram } from "./jdk.js";
import type { GhidraRequest } from "./protocol.js";

/** A Ghidra, with the driver compiled against it. */
export interface Driver extends Ghidra {
  /** The driver's own jar, and the class in it that is run. */
  jar: string;
  main: string;
  /** Flags for the JVM, beside the usual ones. */
  flags: string[];
}

/** One JVM. Ghidra is not safe to share between threads, so it takes one binary at a time. */
export interface Session {
  /** A scratch folder, deleted when the session closes. */
  folder: string;
  /** Whether the JVM has died. */
  readonly ended: boolean;
  send(request: GhidraRequest): void;
  /** The next answer. By default, Ghidra is stopped if it takes more than 15 minutes over it. */
  receive<T>(schema: z.ZodType<T>, limitMs?: number): Promise<T>;
  close(): Promise<void>;
}

const LOG_CHARACTERS = 2000;
const ANSWER_LIMIT_MS = 900_000;

/** How the JVM uses memory and cores, for each kind of work. */
const TUNING = {
  /** Each core has a JVM of its own. */
  items: ["-Xmx768m", "-XX:+UseSerialGC"],
  /** Most of the analysis runs on one thread. So the other cores collect garbage, and compile methods early. */
  "whole-binary": [
    "-Xmx4g",
    "-XX:+UseParallelGC",
    "-XX:-UseAdaptiveSizePolicy",
    "-XX:InitialTenuringThreshold=1",
    "-XX:MaxTenuringThreshold=1",
    "-XX:Tier0InvokeNotifyFreqLog=5",
    "-XX:Tier3InvocationThreshold=60",
    "-XX:Tier3MinInvocationThreshold=30",
    "-XX:Tier3CompileThreshold=500",
    "-XX:Tier3BackEdgeThreshold=5000",
  ],
};

/** Ghidra keeps its settings and caches under `folder`, so that a user's own preferences change no text. */
function jvmFlags(folder: string): string[] {
  return [
    "-Xms512m",
    // Checking the bytecode of Ghidra's own classes only slows the start.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Djava.awt.headless=true",
    "-Dlog4j2.disable.jmx=true",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    // Two analyzers otherwise share their work between threads, in no fixed order.
    "-Dcpu.core.override=1",
    ...["user.home", "java.io.tmpdir", "application.settingsdir", "application.cachedir", "application.tempdir"].map(
      (property) => `-D${property}=${folder}`,
    ),
  ];
}

export function startSession(driver: Driver, work: keyof typeof TUNING = "items"): Session {
  // Ghidra 12 refuses a project whose path has a part that begins with a dot, as ~/.cache/tmp has.
  const temporary = realpathSync(tmpdir());
  const folder = mkdtempSync(join(/[\\/]\./.test(temporary) ? "/tmp" : temporary, "memfloor-ghidra-"));
  const classPath = [driver.jar, ...driver.jars].join(delimiter);
  const args = [
    ...TUNING[work],
    ...jvmFlags(folder),
    ...driver.flags,
    "-cp",
    classPath,
    driver.main,
    folder,
    ...(driver.folder ? [driver.folder] : []),
  ];
  const java = spawn(jdkProgram("java"), args, { env: toolOptions().env, cwd: folder });
  let log = "";
  const note = (text: unknown): void => {
    log = `${log}${text}`.slice(-LOG_CHARACTERS);
  };
  java.stderr.on("data", note);
  java.on("error", note);
  // A write to a JVM that has died fails; the missing answer below is what reports it.
  java.stdin.on("error", () => {});
  const closed = new Promise((resolve) => java.on("close", resolve));
  const lines = createInterface({ input: java.stdout })[Symbol.asyncIterator]();
  let ended = false;
  return {
    folder,
    get ended() {
      return ended;
    },
    send(request) {
      java.stdin.write(`${JSON.stringify(request)}\n`);
    },
    async receive(schema, limitMs = ANSWER_LIMIT_MS) {
      const timer = setTimeout(() => {
        note(`\nIt was stopped after ${Math.round(limitMs / 60_000)} minutes on one binary.`);
        java.kill("SIGKILL");
      }, limitMs);
      let line = await lines.next();
      for (; !line.done && !line.value.startsWith("{"); line = await lines.next()) note(`${line.value}\n`);
      clearTimeout(timer);
      if (!line.done) return schema.parse(JSON.parse(line.value));
      ended = true;
      await closed;
      throw new ToolError(`Ghidra ${driver.version} stopped without an answer. Its last words:\n${log.trim()}`);
    },
    async close() {
      java.stdin.end();
      await closed;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
