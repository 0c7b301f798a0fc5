// Makes a view of a decompiler's text that a user's file holds.
import { nameUses } from "../../ablation/name-uses.js";
import { readWhole } from "../../ablation/whole.js";
import { groupBy, unique } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { type Level, parseLevel } from "../../base/vocabulary.js";
import { readDefinitions } from "../../c/functions.js";
import type { Definition } from "../../c/outline.js";
import { holdsWord } from "../../c/tokens.js";
import {
  isNamedByAddress,
  isSymbolOf,
  NEUTRAL_NAME,
  withNeutralName,
  withoutClone,
} from "../../corpus/neutral-name.js";
import { type FileRecord, fieldText, valueIn } from "../../corpus/records.js";
import type { StoredView } from "../../corpus/store/record.js";
import { assemblyName, fromObjdump, isObjdump } from "../../decompilers/assembly.js";
import { type Dialect, type DialectName, recogniseDialect } from "../../decompilers/dialect.js";

/** This many texts tell which decompiler a file is from. */
const TEXTS_TO_RECOGNISE = 200;

export interface TextOptions {
  /** The field that holds the decompiler's text. */
  textField: string;
  /** The name to store each text under. `{level}` in it stands for the record's own level. */
  level?: string;
}

/** The function of `source` that a text is of. */
interface PairedFunction {
  target: string;
  source: string;
  /** What else its record calls it. */
  symbols?: string[];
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

/** Which of a text's functions is `target`: the one of that name, or else the nameless one that no other calls. */
function definitionOf(
  { target, source }: PairedFunction,
  definitions: Definition[],
  dialect: Dialect,
  subject: string,
): Definition {
  const byName =
    definitions.find(({ name }) => name === target || name === NEUTRAL_NAME) ??
    definitions.find(({ name }) => isSymbolOf(name, target, source));
  if (byName) return byName;
  const isUsed = (one: Definition): boolean =>
    definitions.some((other) => other !== one && other.tokens.some(({ text }) => text === one.name));
  const nameless = definitions.filter(({ name }) => dialect.madeUpKind(name) || isNamedByAddress(name));
  const [only, ...others] = nameless.length > 1 ? nameless.filter((each) => !isUsed(each)) : nameless;
  if (only && others.length === 0) return only;
  const names = definitions.map(({ name }) => name).join(", ");
  const fault = nameless.length > 0 ? "and nothing shows which is" : "but the source's function is";
  throw new InputError(`${subject} defines ${names}, ${fault} ${target}.`);
}

/** The view that a record holds of the function `target` of `source`, with that name hidden. */
export function storedView(
  record: FileRecord,
  textField: string,
  { target, source, symbols = [] }: PairedFunction,
  usual?: DialectName,
): StoredView {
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
  const subject = `${record.place}: "${textField}"`;
  const named = readWhole(given, subject, dialect);
  const definitions = readDefinitions(named.text);
  const printed = definitionOf({ target, source }, definitions, named.dialect, subject);
  const uses = nameUses(named.tokens, named.functions);
  // The symbol of a static variable, such as `parse_depth` for `depth` in `parse`, is nowhere in the source.
  const isOwnData = (word: string): boolean =>
    uses.get(word) === "value" && !named.dialect.madeUpKind(word) && !holdsWord(source, word);
  // The text may spell the name as a linker does, such as `_parse`. Only a name that the conditions know can stay.
  const canStay = named.dialect.madeUpKind(printed.name) && !isSymbolOf(printed.name, target, source);
  const realNames = unique([...[...(canStay ? [] : [printed.name]), ...symbols].map(withoutClone), target]);
  const neutral = realNames.reduce((text, name) => withNeutralName(text, name, named.dialect, isOwnData), named.text);
  const text = `${neutral.trim()}\n`;
  const name = readDefinitions(text)[definitions.indexOf(printed)]?.name ?? NEUTRAL_NAME;
  return { text, name, dialect, sites: null };
}

/** The name of a record's view. `own` is the level that the record gives, or what stands in for that. */
export function viewName({ level = "{level}" }: Pick<TextOptions, "level">, own: string): Level {
  return parseLevel(level.replaceAll("{level}", own));
}
