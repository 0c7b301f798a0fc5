import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { parseJson } from "../../base/json.js";
import { GCC_LEVELS, type Level } from "../../base/vocabulary.js";
import { tierPath } from "../../study/paths.js";
import { idsAmong, listTier, workingCopyOf } from "./folder.js";
import { DECOMPILED, ORIGIN_FILE, recordFile, SYNONYMS, sourceFile, textFile, untestedFile } from "./layout.js";

const listedLevels = z.object({ levels: z.record(z.string(), z.unknown()) });

/** A tier's files, each with the id of the item that it belongs to by its name. A user's other files are left out. */
export function itemFiles(root: string, tier: string, files = listTier(root, tier)): { id: string; file: string }[] {
  const read = workingCopyOf(root, tier);
  // A damaged record lists nothing here. `readStoredItem` reports it.
  const recordedLevels = (id: string): Level[] => {
    const record = read(untestedFile(id)) ?? read(recordFile(id));
    return Object.keys(listedLevels.safeParse(parseJson(String(record))).data?.levels ?? {});
  };
  return files.flatMap((file) => {
    const id = file.replace(`${DECOMPILED}/`, "").replace(/\..*/, "");
    const isTextAt = (level: Level): boolean => file === textFile(id, level);
    const belongs =
      [sourceFile(id), untestedFile(id), recordFile(id)].includes(file) ||
      GCC_LEVELS.some(isTextAt) ||
      recordedLevels(id).some(isTextAt);
    return belongs ? { id, file } : [];
  });
}

/** The files that sealing a tier fixes: its items' files, its synonyms and its origin. They are sorted by path. */
export function readTierFiles(root: string, tier: string): Map<string, Buffer> {
  const files = listTier(root, tier);
  const ids = new Set(idsAmong(tier, files));
  const sealed = [
    ...files.filter((file) => file === SYNONYMS || file === ORIGIN_FILE),
    ...itemFiles(root, tier, files).flatMap(({ id, file }) => (ids.has(id) ? file : [])),
  ];
  const folder = join(root, tierPath(tier));
  return new Map(sealed.sort().map((file) => [file, readFileSync(`${folder}/${file}`)]));
}
