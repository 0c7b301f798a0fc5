import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../base/digest.js";
import { GCC_LEVELS, type Level } from "../../base/vocabulary.js";
import { tierPath } from "../../study/paths.js";
import type { Description } from "../source/describe.js";
import {
  DECOMPILED,
  formatRecord,
  type ItemRecord,
  recordFile,
  type StoredLevel,
  type Toolchain,
  textFile,
} from "./layout.js";

export interface LevelResult extends Omit<StoredLevel, "sha256"> {
  level: Level;
  text: string;
}

export interface Decompiled extends Description {
  id: string;
  source: string;
  toolchain: Toolchain | null;
  results: LevelResult[];
}

/** Replaces what is stored for an item. The record comes last and holds each text's digest, so no mix can pass. */
export function writeDecompiled(root: string, tier: string, item: Decompiled): void {
  const { id, source, target, variables, difficulty, toolchain, results } = item;
  const path = (file: string): string => join(root, tierPath(tier), file);
  const record: ItemRecord = {
    format: 1,
    sha256: sha256(source),
    target,
    variables,
    difficulty,
    toolchain,
    levels: {},
  };
  mkdirSync(path(DECOMPILED), { recursive: true });
  for (const wanted of GCC_LEVELS) {
    const result = results.find(({ level }) => level === wanted);
    if (result) {
      const { level, text, ...facts } = result;
      writeFileSync(path(textFile(id, level)), text);
      record.levels[level] = { sha256: sha256(text), ...facts };
    } else rmSync(path(textFile(id, wanted)), { force: true });
  }
  const draft = path(`${DECOMPILED}/.${id}.json`);
  writeFileSync(draft, `${formatRecord(record)}\n`);
  renameSync(draft, path(recordFile(id)));
}
