// The text that a program holds: in its strings, and in numbers where the compiler turned a string's copy into stores.
import { range } from "../base/collections.js";

/** A terminal's command, such as `\x1b[31m`. Its first character may also come from a `%c`. */
const TERMINAL_COMMAND = /\\(?:x1[bB]|0?33|e)[[(][\d;?]*[A-Za-z]|\[[\d;]+m/;
const ESCAPE = /\\(?:x[\da-fA-F]{1,2}|[0-7]{1,3}|.)/;
const CONVERSION = /%[-+#\d.*$]*[hlzjtL]*[diouxXeEfFgGaAcspnm%]/;
const WORD = /([\w./-]*\w\.[ch]\b|\w+)/;
/** All but the last are matched only so that their letters, such as the `n` of `\n`, do not start a word. */
const PART = new RegExp([TERMINAL_COMMAND, ESCAPE, CONVERSION, WORD].map(({ source }) => source).join("|"), "g");

/** The words of a string literal. The path of a `.c` or `.h` file is one word. */
export const wordsOfString = (literal: string): string[] =>
  [...literal.matchAll(PART)].flatMap(([, word]) => word ?? []);

export const replaceWordsOfString = (literal: string, replace: (word: string, at: number) => string): string =>
  literal.replace(PART, (part, word: string | undefined, at: number) => (word ? replace(word, at) : part));

/** A number of three to eight bytes, each of which is a printable character, white space, an escape or a zero. */
const TEXT_NUMBER = /\b0x(?:[2-7][\da-f]|0?[9ad]|1b)(?:[2-7][\da-f]|0[09ad]|1b){2,7}(?![\da-f])/g;
const RUN_OF_LETTERS = /\w{3,}/g;

const textOfNumber = (number: string): string =>
  Buffer.from(number.slice(2).replace(/^.(?=(?:..)*$)/, "0$&"), "hex")
    .reverse()
    .toString("latin1");

/** Letters in a number's text. A word may go on in the next number, unless this one shows where it ends. */
interface PieceOfWord {
  letters: string;
  startsWord: boolean;
  endsWord: boolean;
}

const pieceOf = (letters: string, at: number, text: string): PieceOfWord => ({
  letters,
  startsWord: at > 0,
  endsWord: at + letters.length < text.length,
});

/** The positions of the characters of `name` that a piece can be. None if it is no part of that name. */
function placeIn(name: string, { letters, startsWord, endsWord }: PieceOfWord): number[] {
  const start = endsWord ? name.length - letters.length : name.indexOf(letters);
  const fits = start >= 0 && name.startsWith(letters, start) && (start === 0 || !startsWord);
  return fits ? range(letters.length).map((at) => start + at) : [];
}

/**
 * Whether pieces spell enough of a name to tell it: eight characters, or all but two of a short name, and at least four.
 * The last two characters of a string may be stored in numbers too small to be told from any other.
 */
function spell(pieces: readonly PieceOfWord[], name: string): boolean {
  const covered = new Set(pieces.flatMap((piece) => placeIn(name, piece)));
  return covered.size >= Math.min(name.length, 8, Math.max(4, name.length - 2));
}

/**
 * Puts dots for each of these names where numbers spell it. `strcpy(to, "pop_all")` is compiled into a store of
 * 0x6c6c615f706f70, which becomes 0x2e2e2e2e2e2e2e.
 */
export function hideNamesInNumbers(code: string, names: Iterable<string>): string {
  const pieces = (code.match(TEXT_NUMBER) ?? [])
    .map(textOfNumber)
    .flatMap((text) => Array.from(text.matchAll(RUN_OF_LETTERS), (run) => pieceOf(run[0], run.index, text)));
  if (pieces.length === 0) return code;
  const spelled = [...names].filter(
    (name) => pieces.some(({ letters }) => name.includes(letters)) && spell(pieces, name),
  );
  const hide = (letters: string, at: number, text: string): string =>
    spelled.some((name) => placeIn(name, pieceOf(letters, at, text)).length > 0) ? ".".repeat(letters.length) : letters;
  return code.replace(TEXT_NUMBER, (number) => {
    const digits = Buffer.from(textOfNumber(number).replace(RUN_OF_LETTERS, hide), "latin1").reverse().toString("hex");
    return `0x${digits.slice(2 - number.length)}`;
  });
}
