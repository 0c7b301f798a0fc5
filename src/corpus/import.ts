import { statSync } from "node:fs";
import { join } from "node:path";
import { groupBy, present } from "../base/collections.js";
import { InputError, unlessBadInput } from "../base/errors.js";
import { namesIn } from "../base/folder.js";
import { isGccLevel, type Level } from "../base/vocabulary.js";
import { recogniseDialect } from "../decompilers/dialect.js";
import { type Added, addItems, type NewItem, readItemFile, toItemId } from "./add.js";
import { sourceOfTask, storedTextOf } from "./public-task.js";
import { describeItem } from "./source/describe.js";
import { workingCopyOf } from "./store/folder.js";
import { readStoredItem, type StoredItem, type StoredView, writeStoredItem } from "./store/record.js";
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

type ImportedItem = NewItem & { stored?: StoredItem };

function storedViews(rows: TestRow[]): Map<Level, StoredView> {
  const views = [...groupBy(rows, ({ level }) => level)].map(([level, [first, ...others]]): [Level, StoredView] => {
    const row = present(first);
    const stored = storedTextOf(row);
    const other = others.find((each) => storedTextOf(each)?.text !== stored?.text);
    if (other) throw new InputError(`${other.place}: task ${row.task} has another text for ${level} at ${row.place}.`);
    if (!stored) throw new InputError(`${row.place}: its stored text is no C function. Import it without --stored.`);
    return [level, { ...stored, dialect: recogniseDialect(stored.text), sites: null }];
  });
  return new Map(views);
}

/** The levels of one task become one item, because five builds of one function are not five independent samples. */
function itemOfTask(rows: TestRow[], stored: boolean): ImportedItem {
  const row = present(rows[0]);
  const { task, place, language, test } = row;
  if (language !== "c") throw new InputError(`${place}: it is C++, and an item is C.`);
  if (!test.trim()) throw new InputError(`${place}: it has no test.`);
  const other = rows.find(({ source }) => source !== row.source);
  if (other) throw new InputError(`${other.place}: task ${task} has another source at ${place}.`);
  const id = toItemId(`task_${String(task).padStart(typeof task === "number" ? 3 : 0, "0")}`);
  const source = sourceOfTask(row);
  const description = describeItem(source, id, place);
  return {
    id,
    source,
    origin: place,
    ...(stored && { stored: { ...description, toolchain: null, views: storedViews(rows) } }),
  };
}

/** One function for each item, so that an item that cannot be read is skipped alone. */
function readersOf(path: string, stored: boolean): (() => ImportedItem)[] {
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
  const items = readersOf(path, options.stored ?? false).flatMap((read) => unlessBadInput(read, skipped) ?? []);
  if (items.length === 0) throw new InputError(`${path} holds no item. ${skipped[0] ?? "It has no .c file."}`);
  const toStore = items.flatMap(({ id, source, origin, stored }) => {
    const earlier = stored && readStoredItem(workingCopyOf(root, tier), tier, id, source);
    // An item that was built has sites. Imported text has none, so it replaces a built item only on request.
    if (!stored || (earlier?.toolchain && !options.replace)) return [];
    const kept = [...(earlier?.views ?? [])].filter(([level]) => !earlier?.toolchain || !isGccLevel(level));
    const [changed] = kept.find(([level, { text }]) => (stored.views.get(level)?.text ?? text) !== text) ?? [];
    if (changed && !options.replace) {
      throw new InputError(`${origin}: ${id} has another text for ${changed} already. Give --replace to overwrite it.`);
    }
    return { id, source, stored: { ...stored, views: new Map([...kept, ...stored.views]) } };
  });
  const added = addItems(root, tier, items, options.replace);
  for (const { id, source, stored } of toStore) writeStoredItem(root, tier, id, source, stored);
  return { ...added, skipped };
}
