import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { decodeText } from "../../base/text.js";
import { GCC_LEVELS, type Level } from "../../base/vocabulary.js";
import { DEFAULT_DIALECT } from "../../decompilers/dialect.js";
import { PATHS, tierPath } from "../../study/paths.js";
import { parseStored } from "../../study/stored.js";
import type { Item, View } from "../item.js";
import {
  DECOMPILED,
  ITEM_ID,
  type ItemRecord,
  ORIGIN_FILE,
  recordFile,
  recordSchema,
  SYNONYMS,
  sourceFile,
  textFile,
} from "./layout.js";
import { parseSynonyms } from "./synonyms.js";

const isSource = (path: string): boolean => /^[^/]+\.c$/i.test(path);

function refuseLink(path: string): never {
  throw new InputError(`${path} is a symbolic link. A corpus holds only its own files: put a copy in its place.`);
}

/** The names of the plain files in a folder of the study, less hidden ones. */
function filesIn(root: string, folder: string): string[] {
  if (!existsSync(join(root, folder))) return [];
  for (const path of [PATHS.corpus, folder]) if (lstatSync(join(root, path)).isSymbolicLink()) refuseLink(path);
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith("."))
    .filter((entry) => (entry.isSymbolicLink() ? refuseLink(`${folder}/${entry.name}`) : entry.isFile()))
    .map((entry) => entry.name);
}

function idOf(tier: string, file: string): string {
  const id = file.replace(/\.c$/, "");
  if (ITEM_ID.test(id)) return id;
  throw new InputError(
    `${tierPath(tier)}/${file}: an item's name holds only ASCII letters, digits, - and _, then ".c". ` +
      "Rename it, or bring it in with: memfloor corpus add",
  );
}

/** The ids of a tier's items, sorted. */
export function itemIds(root: string, tier: string): string[] {
  return filesIn(root, tierPath(tier))
    .filter(isSource)
    .map((file) => idOf(tier, file))
    .sort();
}

export const decompiledFiles = (root: string, tier: string): string[] =>
  filesIn(root, `${tierPath(tier)}/${DECOMPILED}`).map((name) => `${DECOMPILED}/${name}`);

/** Every file that may belong to an item. */
export const filesOf = (id: string): string[] => [
  sourceFile(id),
  recordFile(id),
  ...GCC_LEVELS.map((level) => textFile(id, level)),
];

/** A tier's sources, synonyms, origin and decompilations, by their paths within its folder, sorted. */
export function readTierFiles(root: string, tier: string): Map<string, Buffer> {
  const wanted = new Set([SYNONYMS, ORIGIN_FILE, ...itemIds(root, tier).flatMap(filesOf)]);
  const folder = join(root, tierPath(tier));
  const paths = [...filesIn(root, tierPath(tier)), ...decompiledFiles(root, tier)].filter((path) => wanted.has(path));
  return new Map(paths.sort().map((path) => [path, readFileSync(`${folder}/${path}`)]));
}

/** What an item's record and texts hold for its present source. */
export interface Built {
  record: ItemRecord;
  /** The levels whose text is still the one that the record describes. */
  texts: Map<Level, string>;
}

/** Undefined for an item that was never built, or whose source has changed since. `read` gives a tier's file. */
export function builtOf(
  tier: string,
  id: string,
  source: string,
  read: (path: string) => Buffer | undefined,
): Built | undefined {
  const stored = read(recordFile(id));
  const record = stored && parseStored(recordSchema, stored.toString(), `${tierPath(tier)}/${recordFile(id)}`);
  if (record?.sha256 !== sha256(source)) return undefined;
  const texts = new Map<Level, string>();
  for (const level of GCC_LEVELS) {
    const bytes = record.levels[level] && read(textFile(id, level));
    if (bytes && sha256(bytes) === record.levels[level]?.sha256) texts.set(level, bytes.toString());
  }
  return { record, texts };
}

/** A tier's items at these levels, sorted by id. It parses no C. */
export function parseTier(tier: string, files: ReadonlyMap<string, Buffer>, levels: readonly Level[]): Item[] {
  const synonyms = parseSynonyms(files.get(SYNONYMS), `${tierPath(tier)}/${SYNONYMS}`);
  const parseItem = (file: string, bytes: Buffer): Item => {
    const id = idOf(tier, file);
    const path = `${tierPath(tier)}/${file}`;
    const source = decodeText(bytes, path);
    const built = builtOf(tier, id, source, (wanted) => files.get(wanted));
    if (!built) throw new InputError(`${path} is new, or has changed since it was built. Run: memfloor corpus build`);
    const { target, variables, difficulty, toolchain } = built.record;
    const decompilation = (level: Level): View => {
      const [stored, text] = [built.record.levels[level], built.texts.get(level)];
      if (!stored || text === undefined) {
        const cause = stored ? "is missing or was edited" : "has not been built";
        throw new InputError(`${tierPath(tier)}/${textFile(id, level)} ${cause}. Run: memfloor corpus build`);
      }
      const { name, dialect = DEFAULT_DIALECT, sites, image } = stored;
      if (!image || !toolchain) return { text, name, dialect, sites };
      return { text, name, dialect, sites, image: { flags: [...toolchain.compile.split(" "), `-${level}`], ...image } };
    };
    const named = variables.map((variable) => {
      const synonym = synonyms.get(id)?.get(variable.name);
      return synonym ? { ...variable, synonym } : variable;
    });
    const decompilations = Object.fromEntries(levels.map((level) => [level, decompilation(level)]));
    return { tier, id, source, target, variables: named, difficulty, levels: decompilations };
  };
  return [...files]
    .filter(([path]) => isSource(path))
    .map(([path, bytes]) => parseItem(path, bytes))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}
