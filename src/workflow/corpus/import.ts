import { statSync } from "node:fs";
import { join } from "node:path";
import { shuffle } from "simple-statistics";
import { groupBy, present } from "../../base/collections.js";
import { InputError, unlessBadInput } from "../../base/errors.js";
import { namesIn } from "../../base/folder.js";
import { seededRandom } from "../../base/random.js";
import { isGccLevel, type Level } from "../../base/vocabulary.js";
import { addItems, type NewItem, readItemFile, toItemId } from "../../corpus/add.js";
import { sourceOfTask } from "../../corpus/public-task.js";
import { readRecords, textFieldsSentence, valueIn } from "../../corpus/records.js";
import { describeItem } from "../../corpus/source/describe.js";
import { workingCopyOf } from "../../corpus/store/folder.js";
import { readStoredItem, type StoredItem, type StoredView, writeStoredItem } from "../../corpus/store/record.js";
import { readTestSet, type TestRow } from "../../corpus/test-set.js";
import type { DialectName } from "../../decompilers/dialect.js";
import type { Imported, PairOptions } from "./import-pairs.js";
import { countLevels, importPairs } from "./import-pairs.js";
import type { TextOptions } from "./stored-text.js";
import { storedView, usualDialect, viewName } from "./stored-text.js";

export interface ImportOptions extends Partial<PairOptions> {
  /**
   * Takes the decompiler's text that the file holds. With no binary there are no sites, and so no pairing by site.
   * `textField` and `sourceField` imply it.
   */
  stored?: boolean;
}

/** Where each of LLM4Decompile's formats keeps its source and Ghidra's text. */
const FORMATS = [
  { sourceField: "c_func", textField: "input_asm_prompt", testField: "c_test" },
  { sourceField: "func", textField: "ghidra_pseudo", testField: "test" },
];

/** How to read the texts of a test set. */
type StoredTexts = TextOptions & { usual: DialectName | undefined };

type ImportedItem = NewItem & { stored?: StoredItem };

function storedViews(rows: TestRow[], texts: StoredTexts): Map<Level, StoredView> {
  const views = new Map<Level, StoredView>();
  for (const row of rows) {
    const level = viewName(texts, row.level);
    const view = storedView(row, texts.textField, { target: row.name, source: row.source }, texts.usual);
    if ((views.get(level) ?? view).text !== view.text) {
      throw new InputError(`${row.place}: an earlier row has another text of task ${row.task} for the level ${level}.`);
    }
    views.set(level, view);
  }
  return views;
}

/** The levels of one task become one item, because five builds of one function are not five independent samples. */
function itemOfTask(rows: TestRow[], texts?: StoredTexts): ImportedItem {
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
    ...(texts && { stored: { ...description, toolchain: null, views: storedViews(rows, texts) } }),
  };
}

/** The items that these functions read. One that fails is skipped alone. */
function readItems(
  readers: (() => ImportedItem)[],
  { sample, seed = 0 }: ImportOptions,
  skipped: string[],
): ImportedItem[] {
  const items = readers.flatMap((read) => unlessBadInput(read, skipped) ?? []);
  return sample === undefined ? items : shuffle(items, seededRandom(seed, "sample")).slice(0, sample);
}

/**
 * Brings a file of records, or a folder of C files, into a tier. It builds nothing. The rows of a decompile-eval or
 * decompile-bench file keep their tests. Any other file needs `textField` and `sourceField`, and its items have no test.
 */
export function importItems(root: string, tier: string, path: string, options: ImportOptions = {}): Imported {
  const stored = options.stored || (options.textField ?? options.sourceField) !== undefined;
  if (!stored && options.level !== undefined) throw new InputError("--level names stored text. Give it with --stored.");
  viewName(options, "O0");
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    if (stored) throw new InputError(`${path} is a folder, which has no stored text. Import it without --stored.`);
    const files = namesIn(path).filter((name) => /\.c$/i.test(name));
    return importTested(
      root,
      tier,
      path,
      files.map((name) => () => readItemFile(join(path, name))),
      options,
    );
  }
  const records = readRecords(path);
  const hasText = (field: string): boolean => records.some(({ fields }) => valueIn(fields, field));
  const format = FORMATS.find(
    ({ sourceField }) => hasText(sourceField) && (options.sourceField ?? sourceField) === sourceField,
  );
  const { textField = format?.textField, sourceField = format?.sourceField } = options;
  if (!format && (!textField || !sourceField)) {
    throw new InputError(
      `${path} is no decompile-eval or decompile-bench file. To import its pairs of text and source, give --stored ` +
        `--text-field <name> --source-field <name>. ${textFieldsSentence(present(records[0]).fields)}`,
    );
  }
  const fields = { textField: present(textField), sourceField: present(sourceField) };
  const isTestSet = format && hasText(format.testField) && (hasText("func_name") || hasText("c_test"));
  if (stored && !isTestSet) return importPairs(root, tier, records, { ...options, ...fields });
  const texts = stored ? { ...options, ...fields, usual: usualDialect(records, fields.textField) } : undefined;
  const tasks = [...groupBy(readTestSet(path, records), ({ task }) => task).values()];
  return importTested(
    root,
    tier,
    path,
    tasks.map((rows) => () => itemOfTask(rows, texts)),
    options,
  );
}

function importTested(
  root: string,
  tier: string,
  path: string,
  readers: (() => ImportedItem)[],
  options: ImportOptions,
): Imported {
  const skipped: string[] = [];
  const items = readItems(readers, options, skipped);
  if (items.length === 0) {
    const advice = options.stored ? " To decompile its sources here instead, import it without --stored." : "";
    throw new InputError(`${path} holds no item. ${skipped[0] ?? "It has no .c file."}${advice}`);
  }
  const toStore = items.flatMap(({ id, source, origin, stored }) => {
    const earlier = stored && readStoredItem(workingCopyOf(root, tier), tier, id, source);
    // An item that was built has sites. Imported text has none, so it replaces a built item only on request.
    if (!stored || (earlier?.toolchain && !options.replace)) return [];
    const kept = [...(earlier?.views ?? [])].filter(([level]) => !earlier?.toolchain || !isGccLevel(level));
    const [changed] = kept.find(([level, { text }]) => (stored.views.get(level)?.text ?? text) !== text) ?? [];
    if (changed && !options.replace) {
      throw new InputError(
        `${origin}: ${id} has another text for ${changed} already. Name the new one with --level, or give --replace.`,
      );
    }
    return { id, source, stored: { ...stored, views: new Map([...kept, ...stored.views]) } };
  });
  const added = addItems(root, tier, items, options.replace);
  for (const { id, source, stored } of toStore) writeStoredItem(root, tier, id, source, stored);
  const texts = items.flatMap(({ stored }) => stored ?? []);
  return { ...added, skipped, ...(texts.length > 0 && { levels: countLevels(texts) }) };
}
