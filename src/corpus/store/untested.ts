// An item with no self-test: `<id>.item.json`, and the texts that it describes. Only an import makes one.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { writeWhole } from "../../base/atomic-write.js";
import { type Level, NAME } from "../../base/vocabulary.js";
import { tierPath } from "../../study/paths.js";
import { parseStored } from "../../study/stored.js";
import { DIFFICULTY_MEASURES, THING_KINDS } from "../item.js";
import type { TierFileReader } from "./folder.js";
import { untestedFile } from "./layout.js";
import { formatRecord, readViews, viewSchema, writeViews } from "./record.js";

const untestedView = viewSchema.omit({ image: true }).extend({
  callees: z.array(z.object({ name: z.string(), text: z.string() })).optional(),
  /** The binary that the text is from: its digest, the compiler's description of itself, and Ghidra's version. */
  binary: z.object({ sha256: z.string(), producer: z.string(), ghidra: z.string() }).optional(),
});
export type UntestedView = Omit<z.infer<typeof untestedView>, "sha256"> & { text: string };

const untestedSchema = z.object({
  format: z.literal(2),
  target: z.string(),
  /** The name of the source file that defines the target, which tells static functions of one name apart. */
  file: z.string().optional(),
  /** The unit that compiled it, where several compile it from that file. */
  unit: z.string().optional(),
  /** Parameters, locals, structs and fields, in this order. `line` orders the locals of several builds. */
  variables: z.array(
    z.object({
      name: z.string(),
      kind: z.enum(THING_KINDS),
      line: z.number().optional(),
      synonym: z.string().optional(),
    }),
  ),
  source: z.string().optional(),
  /** The digest of a definition that was found in the source's place, but is not what was compiled. */
  otherSource: z.string().optional(),
  difficulty: z.record(z.enum(DIFFICULTY_MEASURES), z.number()).optional(),
  levels: z.record(z.string().regex(NAME), untestedView),
});

export interface UntestedItem extends Omit<z.infer<typeof untestedSchema>, "format" | "levels"> {
  views: Map<Level, UntestedView>;
}

/** Undefined if the tier has no such item. `damaged` lists the levels whose text is missing or was edited. */
export function readUntestedItem(
  read: TierFileReader,
  tier: string,
  id: string,
): (UntestedItem & { damaged: Level[] }) | undefined {
  const bytes = read(untestedFile(id));
  if (!bytes) return undefined;
  const path = `${tierPath(tier)}/${untestedFile(id)}`;
  const { format: _, levels, ...item } = parseStored(untestedSchema, bytes.toString(), path);
  return { ...item, ...readViews(read, id, levels) };
}

/** Adds an item or replaces it, or deletes one that has no view left. The caller has checked the tier with `checkTierTakes`. */
export function writeUntestedItem(root: string, tier: string, id: string, item: UntestedItem): void {
  const { target, file, unit, variables, source, otherSource, difficulty, views } = item;
  const folder = join(root, tierPath(tier));
  if (views.size === 0) {
    rmSync(join(folder, untestedFile(id)), { force: true });
    return;
  }
  const levels = writeViews(folder, id, views);
  const record = { format: 2, target, file, unit, variables, source, otherSource, difficulty, levels };
  writeWhole(join(folder, untestedFile(id)), `${formatRecord(record)}\n`, { fsync: false });
}
