// Makes a view of a decompiler's text that a user's file holds.
import { readWhole } from "../../ablation/whole.js";
import { groupBy } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { type Level, parseLevel } from "../../base/vocabulary.js";
import { readDefinitions } from "../../c/functions.js";
import { replaceSpans, type Token, tokenize } from "../../c/tokens.js";
import { type FileRecord, fieldText, valueIn } from "../../corpus/records.js";
import type { StoredView } from "../../corpus/store/record.js";
import { assemblyName, fromObjdump, isObjdump } from "../../decompilers/assembly.js";
import { DIALECTS, type DialectName, recogniseDialect } from "../../decompilers/dialect.js";

/** What LLM4Decompile's test sets call a target. */
const NEUTRAL_NAME = "func0";
/** What gcc adds to the name of a function's clone, once respelled: `_part_0` for `.part.0`. */
const CLONE_SUFFIX = /(?:_(?:part|isra|constprop|cold|lto_priv)(?:_\d+)?)+$/;
/** This many texts tell which decompiler a file is from. */
const TEXTS_TO_RECOGNISE = 200;

export interface TextOptions {
  /** The field that holds the decompiler's text. */
  textField: string;
  /** The name to store each text under. `{level}` in it stands for the record's own level. */
  level?: string;
}

/** Hides a function's real name, which stored text has when its binary was not stripped. */
function anonymised(text: string, name: string): string {
  const inString = new RegExp(`(?:(?<![\\w\\\\])|(?<=\\\\[nt]))${name.replaceAll("$", "\\$")}(?!\\w)`, "g");
  const neutral = ({ kind, text: word }: Token): string => {
    if (kind === "comment") return word.match(/\w+/g)?.includes(name) ? "" : word;
    // A short name, such as `s`, is more likely a letter of a format, unless it stands alone.
    if (kind === "string") return name.length > 2 || word === `"${name}"` ? word.replace(inString, NEUTRAL_NAME) : word;
    return kind === "identifier" && word.replace(CLONE_SUFFIX, "") === name
      ? NEUTRAL_NAME + word.slice(name.length)
      : word;
  };
  return replaceSpans(
    text,
    tokenize(text).map((token) => ({ ...token, text: neutral(token) })),
  );
}

/** The dialect of most of a file's texts. It decides for a text that is too short to show its own. */
export function usualDialect(records: readonly FileRecord[], textField: string): DialectName | undefined {
  const texts = records.map(({ fields }) => valueIn(fields, textField)).filter((text) => typeof text === "string");
  // With no text at all, the field's name is wrong, and this says which fields there are.
  if (texts.length === 0 && records[0]) fieldText(records[0], textField);
  const dialects = groupBy(texts.slice(0, TEXTS_TO_RECOGNISE), (text) =>
    isObjdump(text.replaceAll("\r", "")) ? "assembly" : recogniseDialect(text),
  );
  return [...dialects].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** The view of the function `target` that a record holds, with that name hidden. */
export function storedView(record: FileRecord, textField: string, target: string, usual?: DialectName): StoredView {
  const stored = fieldText(record, textField).replace(/\r\n?/g, "\n");
  const given = fromObjdump(stored, target) ?? stored;
  if (!given.trim()) throw new InputError(`${record.place}: "${textField}" is empty.`);
  const dialect = recogniseDialect(given, usual);
  const symbol = assemblyName(given);
  if (symbol) {
    if (!/%[re]?[a-z]/.test(given) && /\b(?:[re][a-d]x|[re][sd]i|[wx]\d+),/.test(given)) {
      throw new InputError(
        `${record.place}: "${textField}" is assembly, but not x86-64 in AT&T syntax, as objdump -d prints by default.`,
      );
    }
    const text = `${given.trim().replaceAll(`<${symbol}>`, `<${NEUTRAL_NAME}>`).replaceAll(`<${symbol}+`, `<${NEUTRAL_NAME}+`)}\n`;
    return { text, name: NEUTRAL_NAME, dialect, sites: null };
  }
  const named = readWhole(given, `${record.place}: "${textField}"`, dialect);
  const names = named.functions.filter(({ definition }) => definition.complete).map(({ declared }) => declared.name);
  const printed = names.find((name) => name === target || name === NEUTRAL_NAME) ?? names[0] ?? target;
  // The text may call the target by another real name, such as `_target` or an alias.
  const isAlias = printed.replace(CLONE_SUFFIX, "") !== target && !DIALECTS[dialect].madeUpKind(printed);
  const text = `${anonymised(isAlias ? anonymised(named.text, printed) : named.text, target).trim()}\n`;
  const name = readDefinitions(text)[names.indexOf(printed)]?.name ?? NEUTRAL_NAME;
  return { text, name, dialect, sites: null };
}

/** The name of a record's view. `own` is the level that the record gives, or what stands in for that. */
export function viewName({ level = "{level}" }: Pick<TextOptions, "level">, own: string): Level {
  return parseLevel(level.replaceAll("{level}", own));
}
