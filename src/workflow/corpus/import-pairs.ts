// Pairs of decompiled text and source, from any JSON or JSON Lines file. They become items with no self-test.
import { shuffle } from "simple-statistics";
import { groupBy } from "../../base/collections.js";
import { sha256 } from "../../base/digest.js";
import { InputError, unlessBadInput } from "../../base/errors.js";
import { type Progress, silent } from "../../base/progress.js";
import { seededRandom } from "../../base/random.js";
import type { Level } from "../../base/vocabulary.js";
import { signOfCppSource } from "../../c/cpp-source.js";
import { structsAndFields } from "../../c/structs.js";
import { type Added, toItemId } from "../../corpus/add.js";
import { isNamedByAddress, isSymbolOf, NEUTRAL_NAME } from "../../corpus/neutral-name.js";
import { type FileRecord, fieldText, levelIn, valueIn } from "../../corpus/records.js";
import { describeFunction } from "../../corpus/source/describe.js";
import { targetOfPair } from "../../corpus/source/target.js";
import { checkTierTakes, itemIds, workingCopyOf } from "../../corpus/store/folder.js";
import { readUntestedItem, type UntestedItem, writeUntestedItem } from "../../corpus/store/untested.js";
import { DEFAULT_DIALECT, DIALECTS } from "../../decompilers/dialect.js";
import { storedView, type TextOptions, usualDialect, viewName } from "./stored-text.js";

export interface PairOptions extends TextOptions {
  sourceField: string;
  replace?: boolean;
  /** Takes only this many functions, drawn by `seed`. */
  sample?: number;
  seed?: number;
  progress?: Progress;
}

export interface Imported extends Added {
  /** Why each row, task or file that did not become an item was left out. */
  skipped: string[];
  /** For stored text: how many of the file's items have a text at each level. */
  levels?: Record<Level, number>;
}

const LONGEST_NAME_IN_ID = 80;
/** Fields that can hold nothing but the function's name. */
const FUNCTION_FIELDS = ["function", "func_name", "function_name"];

export function countLevels(items: readonly { views: ReadonlyMap<Level, unknown> }[]): Record<Level, number> {
  const levels = groupBy(
    items.flatMap(({ views }) => [...views.keys()]),
    (level) => level,
  );
  return Object.fromEntries([...levels].map(([level, all]) => [level, all.length]));
}

/**
 * The symbols that a row gives for its function. If it names another function than its source's, it may have been paired
 * wrongly. A made-up name says nothing.
 */
function symbolsIn({ fields, place }: FileRecord, target: string, source: string): string[] {
  return FUNCTION_FIELDS.flatMap((field) => {
    const name = valueIn(fields, field);
    if (typeof name !== "string" || !/^[A-Za-z_][\w.]*$/.test(name)) return [];
    if (isSymbolOf(name, target, source)) return name.replaceAll(".", "_");
    const isMadeUp = isNamedByAddress(name) || Object.values(DIALECTS).some(({ madeUpKind }) => madeUpKind(name));
    if (isMadeUp || target === NEUTRAL_NAME) return [];
    throw new InputError(`${place}: its "${field}" is ${name}, but the source's function is ${target}.`);
  });
}

/** The rows of one function become one item, because its builds are not independent samples. */
function readPairs(records: FileRecord[], options: PairOptions, skipped: string[]): UntestedItem[] {
  const { textField, sourceField, sample = Number.POSITIVE_INFINITY, progress = silent } = options;
  const usual = usualDialect(records, textField) ?? DEFAULT_DIALECT;
  const bySource = [
    ...groupBy(records, ({ fields }) => String(valueIn(fields, sourceField)).replace(/\r\n?/g, "\n").trim()),
  ];
  const drawn = options.sample === undefined ? bySource : shuffle(bySource, seededRandom(options.seed ?? 0, "sample"));
  const items = new Map<string, UntestedItem>();
  const addRow = (record: FileRecord, source: string): void => {
    const { place, fields } = record;
    fieldText(record, sourceField);
    if (/^c(pp|\+\+)$/i.test(String(fields.language))) throw new InputError(`${place}: it is C++, and an item is C.`);
    const cpp = signOfCppSource(source);
    if (cpp) throw new InputError(`${place}: its source is C++ ("${cpp.slice(0, 60)}"), and an item is C.`);
    const target = targetOfPair(record, source, fieldText(record, textField));
    const symbols = symbolsIn(record, target, source);
    if (target === "main") throw new InputError(`${place}: its function is main, which in a reply is read as a test.`);
    const view = storedView(record, textField, { target, source, symbols }, usual);
    const key = `${target}\n${source}`;
    const item = items.get(key) ?? newItem(source, target, place);
    const level = viewName(options, levelIn(record) ?? usual);
    if ((item.views.get(level) ?? view).text !== view.text) {
      throw new InputError(`${place}: an earlier row has another text of ${target} for the level ${level}.`);
    }
    item.views.set(level, view);
    if (items.has(key) || items.size < sample) items.set(key, item);
  };
  for (const [index, [source, rows]] of drawn.entries()) {
    if (items.size >= sample) break;
    for (const record of rows) unlessBadInput(() => addRow(record, `${source}\n`), skipped);
    progress.advance("Reading functions", index + 1, drawn.length);
  }
  return [...items.values()];
}

function newItem(source: string, target: string, place: string): UntestedItem {
  const { variables, difficulty } = describeFunction(source, () => target, place);
  return {
    target,
    variables: [...variables, ...structsAndFields(source, target)],
    difficulty,
    source,
    views: new Map(),
  };
}

/** Writes all of the items or none. An item that the tier has already gains the new views. */
export function importPairs(root: string, tier: string, records: FileRecord[], options: PairOptions): Imported {
  checkTierTakes(root, tier, "untested");
  const skipped: string[] = [];
  const items = readPairs(records, options, skipped);
  if (items.length === 0) throw new InputError(`No row could be made an item. ${skipped[0]}`);

  const read = workingCopyOf(root, tier);
  // Some file systems do not tell letter case apart.
  const taken = new Set(itemIds(root, tier).map((id) => id.toLowerCase()));
  const placed = items.map((item) => {
    const plain = toItemId(item.target).slice(0, LONGEST_NAME_IN_ID);
    const marked = `${plain}_${sha256(item.source ?? "").slice(0, 8)}`;
    const earlier = [plain, marked]
      .map((id) => ({ id, held: readUntestedItem(read, tier, id) }))
      .find(({ held }) => held && held.source === item.source);
    const id = earlier?.id ?? (taken.has(plain.toLowerCase()) ? marked : plain);
    taken.add(id.toLowerCase());
    const had = earlier?.held?.views ?? new Map();
    const fresh = [...item.views].filter(([level, { text }]) => had.get(level)?.text !== text).map(([level]) => level);
    const clash = fresh.find((level) => had.has(level));
    if (clash && !options.replace) {
      throw new InputError(
        `${id} has another text for ${clash} already. Name the new one with --level, or give --replace.`,
      );
    }
    return {
      id,
      isNew: fresh.length > 0,
      item: { ...item, ...earlier?.held, views: new Map([...had, ...item.views]) },
    };
  });
  for (const { id, isNew, item } of placed) if (isNew) writeUntestedItem(root, tier, id, item);
  const idsOf = (wanted: boolean): string[] => placed.filter(({ isNew }) => isNew === wanted).map(({ id }) => id);
  return { added: idsOf(true), unchanged: idsOf(false), skipped, levels: countLevels(items) };
}
