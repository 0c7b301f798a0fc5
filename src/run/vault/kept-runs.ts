// A run's folder in the vault is the original, to which replies are written. The folder in runs/ is a copy of it.
import { randomUUID } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeWhole, writeWholeFolder } from "../../base/atomic-write.js";
import { MemfloorError } from "../../base/errors.js";
import { namesIn, readIfPresent } from "../../base/folder.js";
import {
  checkRun,
  END_FILE,
  evidenceNames,
  isFinished,
  type RunFolder,
  readRun,
  START_FILE,
} from "../evidence/run-folder.js";
import { readLedger } from "../ledger/state.js";

/** Every run that the repository has held. Two may have one name, if they were made under other records or in other clones. */
export function keptRuns(vault: string | undefined): RunFolder[] {
  if (vault === undefined) return [];
  const home = join(vault, "runs");
  return namesIn(home).flatMap((slot) => namesIn(join(home, slot)).map((id) => readRun(join(home, slot, id), id)));
}

/** Makes a new run's folder, whole or not at all. */
export function addKeptRun(vault: string, id: string, files: Record<string, string | Buffer>): RunFolder {
  const path = join(vault, "runs", randomUUID().slice(0, 8), id);
  writeWholeFolder(path, files);
  return readRun(path, id);
}

/** Whether both folders have the file `name`, with the same bytes. */
export function haveSame(name: string, one: string, other: string): boolean {
  const [first, second] = [one, other].map((folder) => readIfPresent(join(folder, name)));
  return first !== undefined && second !== undefined && first.equals(second);
}

/** Whether `larger` has all that `smaller` has of the file `name`. A ledger only grows, so a longer one may. */
export function covers(larger: string, smaller: string, name: string): boolean {
  const [whole, part = Buffer.alloc(0)] = [larger, smaller].map((folder) => readIfPresent(join(folder, name)));
  return whole?.subarray(0, part.length).equals(part) ?? false;
}

const coversAll = (larger: string, smaller: string): boolean =>
  evidenceNames(smaller).every((name) => covers(larger, smaller, name));

/** Copies each of a run's files that `to` lacks, or has only the beginning of. It overwrites nothing else. */
export function copyMissing(from: string, to: string, names = evidenceNames(from)): void {
  const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? -1;
  for (const name of names) {
    if (sizeOf(join(to, name)) < sizeOf(join(from, name)) && covers(from, to, name)) {
      writeWhole(join(to, name), readFileSync(join(from, name)));
    }
  }
}

/** The run in `folder`, unless it is damaged or lacks a file. */
function readSoundRun(folder: string, id: string): RunFolder | undefined {
  try {
    const run = readRun(folder, id);
    if (isFinished(run)) checkRun(run);
    else readLedger(folder);
    return run;
  } catch (error) {
    if (error instanceof MemfloorError) return undefined;
    throw error;
  }
}

/**
 * Makes sure that the vault holds all that `folder` holds of a run, and returns the vault's folder. A run that went on
 * differently in another clone is kept beside ours. Damaged files are never kept, and then the result is undefined.
 */
export function keepRun(vault: string, folder: string, id: string): RunFolder | undefined {
  const versions = keptRuns(vault).filter((kept) => kept.id === id && haveSame(START_FILE, kept.path, folder));
  const end = readIfPresent(join(folder, END_FILE));
  const whole = versions.find(({ path }) => (end ? haveSame(END_FILE, path, folder) : coversAll(path, folder)));
  if (whole || !readSoundRun(folder, id)) return whole;

  const earlier = versions.find((kept) => coversAll(folder, kept.path) && (!kept.end || coversAll(kept.path, folder)));
  if (!earlier) {
    const names = [...evidenceNames(folder), ...(end ? [END_FILE] : [])];
    return addKeptRun(vault, id, Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))])));
  }
  copyMissing(folder, earlier.path);
  if (end) writeWhole(join(earlier.path, END_FILE), end);
  return readRun(earlier.path, id);
}
