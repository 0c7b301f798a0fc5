// Stored text has its function's real name when the binary was not stripped, in the code and in other names made from it.
import { wordsIn } from "../base/text.js";
import { hideNamesInNumbers, replaceWordsOfString } from "../c/text-in-literals.js";
import { codeTokens, isFreeName, replaceSpans, type Token, tokenize } from "../c/tokens.js";
import type { Dialect } from "../decompilers/dialect.js";
import { THUNK_PREFIX } from "../decompilers/name-forms.js";

/** What LLM4Decompile's test sets call a target. */
export const NEUTRAL_NAME = "func0";
/** What gcc adds to the name of a function's clone, once respelled: `_part_0` for `.part.0`. */
const CLONE_SUFFIX = "(?:_(?:part|isra|constprop|cold|lto_priv|llvm|localalias)(?:_\\d+)?)*";
/** A shorter name, such as `s`, is in a string by chance, unless it is the whole string. */
const SHORTEST_IN_STRING = 3;
/** A label holds only the start of a long string. It tells the name if it ends in this many of its letters. */
const TELLING_LETTERS = 8;

const escaped = (name: string): string => name.replaceAll("$", "\\$");

export const withoutClone = (symbol: string): string => symbol.replace(new RegExp(`${CLONE_SUFFIX}$`), "");

/**
 * Whether a symbol is that of the function `name`, as a compiler, a linker or a macro decorates it: `_name@8`,
 * `name.part.0`, `__wrap_name`, `z_name`. One that the function's `source` spells is another function's.
 */
export const isSymbolOf = (symbol: string, name: string, source: string): boolean =>
  symbol === name ||
  (new RegExp(`(?:^|_)${escaped(name)}${CLONE_SUFFIX}(?:(?<=^_.*)_\\d+|_+[A-Z]+_[\\d_]+)?$`).test(
    symbol.replace(/[.@]/g, "_"),
  ) &&
    !codeTokens(source).some(({ text }) => text === symbol));

/** Whether a name is a word and an address, as any decompiler makes one up: `fcn.00401000`, `function_401000`. */
export const isNamedByAddress = (name: string): boolean =>
  /^[A-Za-z]+(?:[_.](?=[a-f]*\d)|(?=\d))(?:0x)?[\da-f]{4,16}$/i.test(name);

/** Makes the function that hides a name in the text that a label quotes: `pop_all__bad` in Ghidra, `PopAllBad` in IDA. */
function quotationHider(name: string): (quoted: string) => string {
  const [first = "", ...others] = [...name.replaceAll("_", "")].map(escaped);
  const rest = others.map((letter, at) => (at + 1 < TELLING_LETTERS ? `_*${letter}` : `(?:_*${letter}|_?$)`));
  const spelling = new RegExp(first + rest.join(""), "gi");
  return (quoted) =>
    quoted.replace(spelling, (found, at: number) => {
      const isCapital = /^[A-Z]/.test(found);
      const isWord =
        (isCapital || !/(?<!\d)[a-z]$/i.test(quoted.slice(0, at))) && !/[a-z]/.test(quoted.charAt(at + found.length));
      if (!isWord || name.length < SHORTEST_IN_STRING) return found;
      return isCapital ? "Func0" : NEUTRAL_NAME;
    });
}

/**
 * The text with `func0` for the function `name`. `isOwnData` says whether a name such as `name_calls` is the symbol of
 * one of its static variables, and not some other global.
 */
export function withNeutralName(
  text: string,
  name: string,
  dialect: Dialect,
  isOwnData: (word: string) => boolean,
): string {
  const ownSymbol = `${escaped(name)}(?=${CLONE_SUFFIX}$)`;
  const thunk = `(?<=^${THUNK_PREFIX})${escaped(name)}(?=${CLONE_SUFFIX}(?:_\\d+)?$)`;
  const pointer = `(?<=^_?(?:PTR_+)+(?:${THUNK_PREFIX})?)${escaped(name)}(?=${CLONE_SUFFIX}(?:_[0-9a-f]{4,16})+$)`;
  const inSymbol = new RegExp(`^${ownSymbol}|${thunk}|${pointer}`);
  const hideQuoted = quotationHider(name);
  const inIdentifier = (word: string): string => {
    const quoted = dialect.textInName(word);
    return quoted && word !== name ? word.replace(quoted, hideQuoted) : word.replace(inSymbol, NEUTRAL_NAME);
  };
  const tokens = tokenize(text);
  const neutral = ({ kind, text: word }: Token, at: number): string => {
    if (kind === "comment")
      return wordsIn(word).some((each) => each === name || inIdentifier(each) !== each) ? "" : word;
    if (kind === "string" && (name.length >= SHORTEST_IN_STRING || word === `"${name}"`)) {
      return replaceWordsOfString(word, (each) =>
        each.replace(/\w+/g, (part) => (part === name ? NEUTRAL_NAME : part)),
      );
    }
    if (kind !== "identifier") return word;
    const isStatic = word.startsWith(`${name}_`) && isFreeName(tokens, at) && isOwnData(word);
    return isStatic ? NEUTRAL_NAME + word.slice(name.length) : inIdentifier(word);
  };
  const edits = tokens.map((token, at) => ({ ...token, text: neutral(token, at) }));
  return hideNamesInNumbers(replaceSpans(text, edits), [name]);
}
