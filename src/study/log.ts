import { lstatSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { writeWhole } from "../base/atomic-write.js";
import { sha256 } from "../base/digest.js";
import { InputError } from "../base/errors.js";
import { namesIn } from "../base/folder.js";
import { PATHS } from "./paths.js";
import { formatStored, readStored } from "./stored.js";

export type LogKind = "registration" | "amendment" | "seal" | "run" | "exposure" | "analysis" | "correction";

const ENTRY = /^\d{4,}-\d{4}-\d\d-\d\d-([0-9a-f]{8}-)?[a-z]+\.json$/;

/** The study's log folder. A link in its place is refused: in someone else's study it could lead anywhere. */
export function logFolder(root: string): string {
  const folder = join(root, PATHS.log);
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new InputError(`${folder} is a link or a file, where the log needs a folder. Move it away.`);
  }
  return folder;
}

/** The path in the study of each entry. */
export function logPaths(root: string): string[] {
  return namesIn(join(root, PATHS.log)).flatMap((name) => (ENTRY.test(name) ? [`${PATHS.log}/${name}`] : []));
}

const numberOf = (path: string): number => Number.parseInt(basename(path), 10);

/** Adds a dated entry, and returns its path in the study. Its name holds a digest, so that two clones' logs merge. */
export function appendLog(root: string, kind: LogKind, summary: string, details: object = {}): string {
  const date = new Date().toISOString();
  const content = formatStored({ format: 1, date, kind, summary, ...details });
  const number = String(numberOf(logPaths(root).at(-1) ?? "0") + 1).padStart(4, "0");
  const name = `${number}-${date.slice(0, 10)}-${sha256(content).slice(0, 8)}-${kind}.json`;
  writeWhole(join(logFolder(root), name), content);
  return `${PATHS.log}/${name}`;
}

/** The entries of these kinds, oldest first, each with the fields that `details` describes. */
export function readLog<Shape extends z.ZodRawShape>(
  root: string,
  kinds: LogKind[],
  details: Shape,
): z.infer<z.ZodObject<Shape>>[] {
  const schema = z.object({ format: z.literal(1), date: z.string(), ...details }) as z.ZodObject<Shape>;
  return logPaths(root)
    .filter((path) => kinds.some((kind) => path.endsWith(`-${kind}.json`)))
    .map((path) => ({ number: numberOf(path), entry: readStored(schema, join(root, path)) }))
    .sort((a, b) => a.number - b.number || dateOf(a.entry) - dateOf(b.entry))
    .map(({ entry }) => entry);
}

/** Entries share a number only after a merge. Their dates then give the order. */
const dateOf = (entry: object): number => ("date" in entry ? Date.parse(String(entry.date)) : 0);
