import { closeSync, fdatasyncSync, openSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, ToolError } from "../../base/errors.js";
import { withLock } from "../../base/lock.js";
import type { Progress } from "../../base/progress.js";
import { MEBIBYTE } from "../../base/text.js";
import type { LedgerLine } from "./line.js";
import { applyLine, type LedgerState, readLedger, segmentNames } from "./state.js";

/** The ledger is split into files of about this size, well under the largest that a git host takes. */
const SEGMENT_BYTES = 16 * MEBIBYTE;
/** Disk space held back for the replies that are in flight when the disk fills. */
const RESERVE_BYTES = 4 * MEBIBYTE;
/** A written line survives a killed process at once, and a power cut after this long. */
const SYNC_MS = 250;

export interface Ledger {
  state: LedgerState;
  /** Notes what is about to be done. Once any write has failed, it throws, so that nothing more is begun. */
  intend(line: LedgerLine): void;
  /** Stores a line that must not be lost, such as a paid reply. On a full disk it waits for space. */
  keep(line: LedgerLine): Promise<void>;
}

export interface LedgerPlace {
  folder: string;
  /** A folder that gets a copy of each line, for as long as that works. Nothing depends on the copy. */
  mirror?: string;
  /** The digest of the record in force. */
  registration?: string;
}

/** Does `work` as the one writer of a ledger. */
export function withLedger<T>(
  place: LedgerPlace,
  progress: Progress,
  work: (ledger: Ledger) => Promise<T>,
): Promise<T> {
  const scratch = join(place.folder, ".lock");
  return withLock(scratch, async () => {
    const ledger = openLedger(place, join(scratch, ".reserve"), progress);
    try {
      return await work(ledger);
    } finally {
      ledger.close();
    }
  });
}

/** Each process writes to new segment files, so it never appends to a line that an earlier one left half written. */
function openLedger(
  { folder, mirror, registration }: LedgerPlace,
  reserve: string,
  progress: Progress,
): Ledger & { close(): void } {
  const state = { ...readLedger(folder), registration };
  let segments = Number(/\d+/.exec(segmentNames(folder).at(-1) ?? "0")?.[0]);
  let segment: { fd: number; bytes: number; copy?: Mirror } | undefined;
  let syncedAt = 0;
  let syncTimer: NodeJS.Timeout | undefined;
  let writeError: ToolError | undefined;

  const segmentPath = (number: number): string => join(folder, `ledger-${String(number).padStart(4, "0")}.jsonl`);
  const noteWriteError = (error: unknown): ToolError => {
    rmSync(reserve, { force: true });
    writeError ??= new ToolError(
      `Cannot write to ${folder}: ${messageOf(error)}. No reply is lost. Free some space, then run the same command.`,
    );
    return writeError;
  };
  const sync = (): void => {
    clearTimeout(syncTimer);
    syncTimer = undefined;
    syncedAt = Date.now();
    try {
      if (segment) fdatasyncSync(segment.fd);
    } catch (error) {
      noteWriteError(error);
    }
  };
  const endSegment = (): void => {
    sync();
    if (segment) closeSync(segment.fd);
    segment?.copy?.close();
    segment = undefined;
  };
  const put = (line: LedgerLine): void => {
    const stamp = (fields: LedgerLine): string => `${JSON.stringify({ at: new Date(), ...fields })}\n`;
    const text = (segment?.bytes ? "" : stamp({ event: "begin", format: 2, registration })) + stamp(line);
    segment ??= { fd: openSync(segmentPath(++segments), "ax"), bytes: 0 };
    writeFileSync(segment.fd, text);
    if (mirror) segment.copy ??= openMirror(join(mirror, basename(segmentPath(segments))));
    segment.copy?.write(text);
    segment.bytes += text.length;
    applyLine(state, line);
    if (segment.bytes > SEGMENT_BYTES) endSegment();
    else syncTimer ??= setTimeout(sync, Math.max(0, syncedAt + SYNC_MS - Date.now()));
  };
  const tryPut = (line: LedgerLine): boolean => {
    try {
      put(line);
      return true;
    } catch (error) {
      noteWriteError(error);
      const holdsNothing = segment?.bytes === 0;
      endSegment();
      if (holdsNothing) rmSync(segmentPath(segments--));
      return false;
    }
  };

  try {
    writeFileSync(reserve, Buffer.alloc(RESERVE_BYTES));
  } catch (error) {
    // EFBIG is a limit on the size of one file, not a full disk. Starting a new segment gets round it.
    if ((error as NodeJS.ErrnoException).code !== "EFBIG") throw noteWriteError(error);
  }
  let warned = false;
  return {
    state,
    intend(line) {
      if (writeError || !tryPut(line)) throw writeError;
    },
    async keep(line) {
      // A failed write frees the reserve, so the second try needs no wait.
      if (tryPut(line)) return;
      while (!tryPut(line)) {
        if (!warned)
          progress.notice(`Replies are waiting in memory for disk space in ${folder}. Free some to keep them.`);
        warned = true;
        await sleep(1000);
      }
    },
    close() {
      endSegment();
      rmSync(reserve, { force: true });
    },
  };
}

interface Mirror {
  write(text: string): void;
  close(): void;
}

/** Gives up at its first error, so that its file is always a beginning of the original, which can be completed later. */
function openMirror(path: string): Mirror {
  let fd: number | undefined;
  let isOver = false;
  const close = (): void => {
    if (!isOver && fd !== undefined) closeSync(fd);
    isOver = true;
  };
  const write = (text: string): void => {
    if (isOver) return;
    try {
      fd ??= openSync(path, "ax");
      writeFileSync(fd, text);
    } catch {
      close();
    }
  };
  return { write, close };
}
