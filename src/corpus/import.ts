import { statSync } from "node:fs";
import { join } from "node:path";
import { groupBy, present } from "../base/collections.js";
import { InputError } from "../base/errors.js";
import { namesIn } from "../base/folder.js";
import { type Added, addItems, type NewItem, readItemFile, toItemId } from "./add.js";
import { readBuilt } from "./build/pending.js";
import { sourceOfTask, storedTextOf } from "./public-task.js";
import { type Description, describeItem } from "./source/describe.js";
import { type LevelResult, writeDecompiled } from "./store/record.js";
import type { Built } from "./store/tier.js";
import { readTestSet, type TestRow } from "./test-set.js";

export interface ImportOptions {
  /** Takes the test set's own Ghidra text. With no binary there are no sites, and so no pairing by site. */
  stored?: boolean;
  replace?: boolean;
}

export interface Imported extends Added {
  /** Why each task or file that did not become an item was left out. */
  skipped: string[];
}

type Candidate = NewItem & { texts?: Description & { results: LevelResult[] } };

function storedLevels(rows: TestRow[]): LevelResult[] {
  return [...groupBy(rows, ({ level }) => level)].map(([level, [first, ...others]]) => {
    const row = present(first);
    const stored = storedTextOf(row);
    const other = others.find((twin) => storedTextOf(twin)?.text !== stored?.text);
    if (other) throw new InputError(`${other.place}: task ${row.task} has another text for ${level} at ${row.place}.`);
    if (!stored) throw new InputError(`${row.place}: its stored text is no C function. Import it without --stored.`);
    return { level, ...stored, sites: null };
  });
}

/** The levels of one task become one item, since the item is the unit of n. */
function itemOfTask(rows: TestRow[], stored: boolean): Candidate {
  const row = present(rows[0]);
  const { task, place, language, test } = row;
  if (language !== "c") throw new InputError(`${place}: it is C++, and an item is C.`);
  if (!test.trim()) throw new InputError(`${place}: it has no test.`);
  const other = rows.find(({ source }) => source !== row.source);
  if (other) throw new InputError(`${other.place}: task ${task} has another source at ${place}.`);
  const id = toItemId(`task_${String(task).padStart(typeof task === "number" ? 3 : 0, "0")}`);
  const source = sourceOfTask(row);
  const description = describeItem(source, id, place);
  return { id, source, origin: place, ...(stored && { texts: { ...description, results: storedLevels(rows) } }) };
}

function readersOf(path: string, stored: boolean): (() => Candidate)[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const tasks = groupBy(readTestSet(path), ({ task }) => task);
    return [...tasks.values()].map((rows) => () => itemOfTask(rows, stored));
  }
  if (stored) throw new InputError(`${path} is a folder, which has no stored text. Import it without --stored.`);
  const files = namesIn(path).filter((name) => /\.c$/i.test(name));
  return files.map((name) => () => readItemFile(join(path, name)));
}

/** Brings a decompile-eval or decompile-bench file, or a folder of C files, into a tier. It builds nothing. */
export function importItems(root: string, tier: string, path: string, options: ImportOptions = {}): Imported {
  const skipped: string[] = [];
  const items = readersOf(path, options.stored ?? false).flatMap((read) => {
    try {
      return [read()];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(error.message);
      return [];
    }
  });
  if (items.length === 0) throw new InputError(`${path} holds no item. ${skipped[0] ?? "It has no .c file."}`);
  const merged = items.flatMap(({ id, source, origin, texts }) => {
    const built = texts && readBuilt(root, tier, id, source);
    // An item that was rebuilt has sites, which stored text must not quietly take away.
    if (!texts || (built?.record.toolchain && !options.replace)) return [];
    const earlier = built && !built.record.toolchain ? importedLevels(built) : [];
    const changed = texts.results.find(({ level, text }) =>
      earlier.some((old) => old.level === level && old.text !== text),
    );
    if (changed && !options.replace) {
      throw new InputError(
        `${origin}: ${id} has another text for ${changed.level} already. Give --replace to overwrite it.`,
      );
    }
    // The first result for a level is the one that is stored.
    return [{ id, source, ...texts, results: [...texts.results, ...earlier], toolchain: null }];
  });
  const added = addItems(root, tier, items, options.replace);
  for (const item of merged) writeDecompiled(root, tier, item);
  return { ...added, skipped };
}

function importedLevels({ record, texts }: Built): LevelResult[] {
  return [...texts].map(([level, text]) => ({ level, text, name: present(record.levels[level]).name, sites: null }));
}
