import { join } from "node:path";
import * as z from "zod";
import { writeWhole } from "../base/atomic-write.js";
import { namesIn } from "../base/folder.js";
import { PATHS } from "./paths.js";
import { formatStored, readStored } from "./stored.js";

export type LogKind = "registration" | "amendment" | "seal" | "run" | "exposure" | "analysis" | "correction";

const ENTRY = /^(\d{4,})-\d{4}-\d\d-\d\d-([a-z]+)\.json$/;

const entryNames = (root: string): string[] => namesIn(join(root, PATHS.log)).filter((name) => ENTRY.test(name));

/** Adds a dated entry, and returns its path in the study. */
export function appendLog(root: string, kind: LogKind, summary: string, details: object = {}): string {
  const date = new Date().toISOString();
  const number = Number.parseInt(entryNames(root).at(-1) ?? "0", 10) + 1;
  const path = `${PATHS.log}/${String(number).padStart(4, "0")}-${date.slice(0, 10)}-${kind}.json`;
  writeWhole(join(root, path), formatStored({ format: 1, date, kind, summary, ...details }));
  return path;
}

/** The entries of these kinds, oldest first, each with the fields that `details` describes. */
export function readLog<Shape extends z.ZodRawShape>(
  root: string,
  kinds: LogKind[],
  details: Shape,
): z.infer<z.ZodObject<Shape>>[] {
  const schema = z.object({ format: z.literal(1), ...details }) as z.ZodObject<Shape>;
  return entryNames(root)
    .filter((name) => kinds.some((kind) => name.endsWith(`-${kind}.json`)))
    .map((name) => readStored(schema, join(root, PATHS.log, name)));
}
