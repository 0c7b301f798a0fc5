import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ToolError } from "../../base/errors.js";
import { MEBIBYTE } from "../../base/text.js";
import type { OpenBinary } from "../../binary/open.js";
import { strippedCopy } from "../../binary/strip.js";
import { isDriverCompiled, prepareDriver } from "../../decompilers/ghidra/driver/driver.js";
import {
  type FunctionResponse,
  functionResponse,
  type KnownFunctions,
  openResponse,
} from "../../decompilers/ghidra/driver/protocol.js";
import { type Session, startSession } from "../../decompilers/ghidra/driver/session.js";

/** A binary that Ghidra has analysed. */
export interface AnalysedBinary {
  ghidra: string;
  /** What Ghidra adds to each address of the file. */
  base: number;
  /** Each function with Ghidra's answer, in this order. */
  decompile<F extends { address: number }>(functions: readonly F[]): AsyncGenerator<[F, FunctionResponse]>;
}

/** The analysis may take this long for each MiB of the binary. A usual one needs under a minute. */
const LIMIT_MS_PER_MIB = 900_000;
const MOST_TIMER_MS = 2 ** 31 - 1;

/** Has Ghidra begin to analyse a stripped copy of a binary, and gives the function that waits for it to finish. */
export type BeginAnalysis = (
  binary: OpenBinary,
  known: KnownFunctions,
  jobs: number,
) => Promise<() => Promise<AnalysedBinary>>;

async function startGhidra(): Promise<{ version: string; session: Session }> {
  const driver = await prepareDriver();
  return { version: driver.version, session: startSession(driver, "whole-binary") };
}

/**
 * Keeps a Ghidra for one binary open during `work`. It starts at once, so that it is up when `work` has read the debug
 * information. On first use it starts only when it is needed, so that a bad file is refused before the slow set-up.
 */
export async function withGhidra<T>(work: (beginAnalysis: BeginAnalysis) => Promise<T>): Promise<T> {
  let started = isDriverCompiled() ? await startGhidra() : undefined;
  const beginAnalysis: BeginAnalysis = async (binary, known, jobs) => {
    started ??= await startGhidra();
    const { version, session } = started;
    const path = join(session.folder, "binary");
    writeFileSync(path, strippedCopy(binary.bytes, binary.elf, known.neverReturning.imports));
    session.send({ kind: "open", path, ...known, jobs });
    const limitMs = Math.min(LIMIT_MS_PER_MIB * Math.ceil(binary.bytes.length / MEBIBYTE), MOST_TIMER_MS);
    return async () => {
      const opened = await session.receive(openResponse, limitMs);
      if ("error" in opened) throw new ToolError(`Ghidra could not analyse ${binary.path}: ${opened.error}`);
      return {
        ghidra: version,
        base: opened.base,
        async *decompile(functions) {
          session.send({ kind: "functions", functions: functions.map(({ address }) => address) });
          for (const fn of functions) yield [fn, await session.receive(functionResponse)];
        },
      };
    };
  };
  try {
    return await work(beginAnalysis);
  } finally {
    await started?.session.close();
  }
}
