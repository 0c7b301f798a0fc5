// Finds a function's definition, and takes it only if it is what was compiled.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { groupBy, unique } from "../../base/collections.js";
import { sha256 } from "../../base/digest.js";
import { InputError, unlessBadInput } from "../../base/errors.js";
import { memoized } from "../../base/memoized.js";
import { MEBIBYTE } from "../../base/text.js";
import { AT } from "../../binary/dwarf/codes.js";
import { numberOf, originOf } from "../../binary/dwarf/entries.js";
import { sourceFileOf } from "../../binary/dwarf/line-table.js";
import { projectFields } from "../../binary/dwarf/structs.js";
import type { OpenBinary } from "../../binary/open.js";
import { definitionsIn } from "../../c/outline.js";
import { spell } from "../../c/prototype.js";
import { fieldsIn } from "../../c/structs.js";
import { codeTokens, tokenize } from "../../c/tokens.js";
import { measureDifficulty } from "../source/difficulty.js";
import type { UntestedItem } from "../store/untested.js";
import { definitionComparer, type WrittenDefinition } from "./compare-definition.js";
import type { BinaryFunction } from "./functions.js";
import { sharedTail } from "./whereabouts.js";

const MOST_FILE_BYTES = 32 * MEBIBYTE;

interface FileOnDisk {
  /** Whether it has this digest: as it is, or with either kind of line end, which a checkout may have changed. */
  hasMd5(md5: string): boolean;
  modified: number;
  definitions: Map<string, WrittenDefinition[]>;
}

/** What the source adds to an item. `isEdited` says that a definition was found, but may not be the one compiled. */
type FoundSource = Partial<Pick<UntestedItem, "source" | "otherSource" | "difficulty" | "variables">> & {
  isEdited?: true;
};

/** The same for two texts that differ only in comments, preprocessor lines and spacing. */
export const codeDigest = (source: string): string => sha256(spell(codeTokens(source)));

function readSourceFile(path: string): FileOnDisk | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MOST_FILE_BYTES) return undefined;
  const bytes = readFileSync(path);
  // A character for each byte, since compilers count columns in bytes.
  const text = bytes.toString("latin1");
  const macros = new Set([...text.matchAll(/#[ \t]*define[ \t]+(\w+)/g)].flatMap(([, name]) => name ?? []));
  let [line, counted] = [1, 0];
  const definitions = definitionsIn(tokenize(text))
    .filter(({ complete }) => complete)
    .map(({ name, start, end, tokens, nameAt }) => {
      const nameStart = tokens[nameAt]?.start ?? start;
      line += text.slice(counted, nameStart).split("\n").length - 1;
      counted = nameStart;
      const margin = " ".repeat(start - text.lastIndexOf("\n", start) - 1);
      const source = `${bytes.toString("utf8", start, end).replaceAll("\r\n", "\n")}\n`;
      return { name, line, source, asLaidOut: margin + text.slice(start, end), macros };
    });
  return {
    hasMd5: memoized(String, (md5: string) =>
      [text, text.replace(/\r\n/g, "\n"), text.replace(/\r?\n/g, "\r\n")].some(
        (each) => createHash("md5").update(each, "latin1").digest("hex") === md5,
      ),
    ),
    modified: stats.mtimeMs,
    definitions: groupBy(definitions, ({ name }) => name),
  };
}

/** Makes the function that lists the files under `folder` whose paths end most like the one that was compiled. */
function pathFinder(folder: string): (recorded: string) => string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${folder} is not a folder. --source takes the folder that holds the project's source.`);
  }
  const listed = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path));
  const byName = groupBy(listed.sort(), (path) => basename(path));
  return (recorded) => {
    const byTail = groupBy(byName.get(basename(recorded)) ?? [], (path) => sharedTail(path, recorded));
    return byTail.get(Math.max(...byTail.keys())) ?? [];
  };
}

/**
 * Makes the function that finds a function's definition: under `folder`, or by default where it was compiled. `things`
 * are what the binary alone shows. With a definition, their fields give way to those that it names.
 */
export function sourceFinder(
  binary: OpenBinary,
  folder: string | false | undefined,
): (fn: BinaryFunction, things: UntestedItem["variables"]) => FoundSource {
  if (folder === false) return () => ({});
  const pathsFor = folder === undefined ? (recorded: string) => [recorded] : pathFinder(folder);
  const fileAt = memoized(String, readSourceFile);
  const compare = definitionComparer();
  const built = statSync(binary.path).mtimeMs;
  let known: Set<string> | undefined;

  return (fn, things) => {
    const { md5 } = sourceFileOf(originOf(fn.code)) ?? {};
    const accessed = things.flatMap(({ kind, name }) => (kind === "field" ? name : []));
    const distance = ({ line }: WrittenDefinition): number =>
      Math.abs(line - (numberOf(originOf(fn.code), AT.line) ?? 0));
    const candidates = pathsFor(fn.path).flatMap((path) => {
      const file = fileAt(path);
      // #if may offer several definitions.
      const definition = file?.definitions.get(fn.name)?.toSorted((a, b) => distance(a) - distance(b))[0];
      if (!file || !definition) return [];
      const { fits, compiled } = compare(fn, definition);
      const named = fieldsIn(codeTokens(definition.source));
      // A folder that the user names may be a fresh copy, so the time of its files says nothing.
      const isEdited = md5 ? !file.hasMd5(md5) : folder === undefined && file.modified > built;
      // An edit that moves nothing may still show in a field. So may a macro, which is why this is asked only of an edit.
      const isOther = isEdited ? !fits || accessed.some((name) => !named.includes(name)) : !fits && !md5;
      // Optimised code may have no row in the line table, so a field that the code reads counts in any case.
      const fields = unique([...fieldsIn(compiled), ...named.filter((name) => accessed.includes(name))]);
      return { source: definition.source, fields, isEdited, isOther };
    });
    const fitting = candidates.filter(({ isEdited, isOther }) => !isEdited && !isOther);
    const [found] = fitting;
    if (!found) {
      const other = candidates.find(({ isOther }) => isOther);
      return candidates.length > 0 ? { isEdited: true, otherSource: other && codeDigest(other.source) } : {};
    }
    // Nothing says which of two files was compiled.
    if (fitting.some(({ source }) => source !== found.source)) return {};
    known ??= projectFields(binary.info);
    const fields = found.fields.filter((name) => known?.has(name)).sort();
    return {
      source: found.source,
      difficulty: unlessBadInput(() => measureDifficulty(found.source, fn.name)),
      variables: [
        ...things.filter(({ kind }) => kind !== "field"),
        ...fields.map((name) => ({ name, kind: "field" as const })),
      ],
    };
  };
}
