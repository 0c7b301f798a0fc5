import { oneLine } from "../text/phrase.js";

const command = (name: string): string => `\\${name}{}`;
const maths = (source: string): string => `\\ensuremath{${source}}`;

const SYMBOLS = new Map([
  ...[..."#$%&_{}"].map((special) => [special, `\\${special}`] as const),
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
  ["†", maths("^\\dagger")],
  ["‡", maths("^\\ddagger")],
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

/** Text for plain pdfLaTeX. A character that its fonts lack would fail the build, so it becomes `[U+6F22]`. */
export function latexText(text: string): string {
  return oneLine(text)
    .replace(/[^A-Za-z0-9 ]/gu, (character) => {
      const point = character.codePointAt(0) ?? 0;
      if (SYMBOLS.has(character) || point < 0x80 || LETTER.test(character)) return SYMBOLS.get(character) ?? character;
      return `{[}U+${point.toString(16).toUpperCase().padStart(4, "0")}]`;
    })
    .replace(/-(?=-)/g, "-{}");
}
