import { oneLine } from "../text/phrase.js";

const command = (name: string): string => `\\${name}{}`;
const maths = (source: string): string => `\\ensuremath{${source}}`;

const SYMBOLS = new Map([
  ...[..."#%&_{}"].map((special) => [special, `\\${special}`] as const),
  // `\$` and `\dag` would come from a bitmap font on a plain installation, and publishers refuse those.
  ["$", "\\textup{\\char36}"],
  // At the start of a row, LaTeX would read these two as options of the \\ that ended the row before.
  ["[", "{[}"],
  ["*", "{*}"],
  ["\\", command("textbackslash")],
  ["^", command("textasciicircum")],
  ["~", command("textasciitilde")],
  ["<", maths("<")],
  [">", maths(">")],
  ["|", command("textbar")],
  ["`", "{`}"],
  ['"', "\\texttt{\\char34}"],
  ["−", maths("-")],
  ["±", maths("\\pm")],
  ["×", maths("\\times")],
  ["≥", maths("\\geq")],
  ["≤", maths("\\leq")],
  ["†", maths("\\dagger")],
  ["‡", maths("\\ddagger")],
  ["α", maths("\\alpha")],
  ["–", command("textendash")],
  ["—", command("textemdash")],
  ["‘", "{`}"],
  ["’", "'"],
  ["“", "``"],
  ["”", "''"],
  ["…", command("ldots")],
]);

/** The Latin-1 letters that LaTeX can set in its default font encoding. */
const LETTER = /[À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ]/;

/** The text with `[U+6F22]` for each character that pdfLaTeX's fonts lack, which would fail the build. */
export function asPrinted(text: string): string {
  return oneLine(text).replace(/[^ -~]/gu, (character) => {
    if (SYMBOLS.has(character) || LETTER.test(character)) return character;
    return `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}]`;
  });
}

/** Text for plain pdfLaTeX. */
export function latexText(text: string): string {
  return asPrinted(text)
    .replace(/[^A-Za-z0-9 ]/gu, (character) => SYMBOLS.get(character) ?? character)
    .replace(/-(?=-)/g, "-{}");
}
