/** What a twin puts in a token's place. The new token looks like the old, and its value is new to the text. */
import { range } from "../../base/collections.js";
import { STRING_WORD, type Term } from "../../c/terms.js";

/** The values that the text has already. */
type Taken = ReadonlySet<number | string>;

/**
 * No comparison becomes another order, such as `<=` for `<`. That often changes nothing, and a reply may turn either
 * into the other by swapping operands or branches, so that nobody could tell which it had followed.
 */
const OPERATORS: Record<string, string[]> = {
  "+": ["-", "*"],
  "-": ["+"],
  "*": ["+", "-"],
  "/": ["*"],
  "%": ["/"],
  "&": ["|", "^"],
  "|": ["&"],
  "^": ["|", "&"],
  "<<": [">>"],
  ">>": ["<<"],
};
const COMPARISONS: Record<string, string[]> = {
  "<": ["=="],
  ">": ["=="],
  "<=": ["!="],
  ">=": ["!="],
  "==": ["<", ">"],
  "!=": ["<", ">"],
};

const WORDS = "entry record buffer option stream table header source target block field group value index".split(" ");
const CHARACTER_SETS = ["abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789", "!#$&*+,-./:;=@^_|~"];
const REAL_FACTORS = [0.6, 0.7, 0.8, 1.2, 1.3, 1.4, 1.6];

/** A slip of one, or `<=` for `<`, must not carry a reply from the new number to the old. */
const LEAST_STEP = 3;
const STEPS = 8;

const isFree = (value: number, taken: Taken): boolean => [-1, 0, 1].every((step) => !taken.has(value + step));

function otherWords({ token: { text }, value }: Term, taken: Taken): string[] {
  const found = [...text.matchAll(STRING_WORD)].find(([, word]) => word?.toLowerCase() === value);
  if (!found) return [];
  const [old] = found;
  const inSameCase = (word: string): string => {
    if (old === old.toUpperCase()) return word.toUpperCase();
    return /^[A-Z]/.test(old) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
  };
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + old.length)];
  return WORDS.filter((word) => !taken.has(word)).map((word) => before + inSameCase(word) + after);
}

function otherCharacters(text: string, code: number, taken: Taken): string[] {
  const alike = CHARACTER_SETS.find((set) => set.includes(String.fromCharCode(code))) ?? CHARACTER_SETS.at(-1) ?? "";
  const isUsable = (other: number): boolean => Math.abs(other - code) >= LEAST_STEP && isFree(other, taken);
  const prefix = text.slice(0, text.indexOf("'"));
  return [...alike].filter((other) => isUsable(other.charCodeAt(0))).map((other) => `${prefix}'${other}'`);
}

function otherReals(text: string, value: number, taken: Taken): string[] {
  const suffix = /[fl]$/i.exec(text)?.[0] ?? "";
  const others = REAL_FACTORS.map((factor) => Number(((value || 1) * factor).toPrecision(2)));
  return others.filter((other) => !taken.has(other)).map((other) => String(other).replace(/^\d+$/, "$&.0") + suffix);
}

function otherIntegers({ kind, token: { text } }: Term, value: number, taken: Taken): string[] {
  // An offset keeps its alignment, and a large number keeps its round look.
  const isAligned = kind === "offset" && value % 4 === 0 && value > 0;
  const unit = 10 ** Math.max(0, String(value).length - 3);
  const steps = isAligned ? [8, 16, 24, 32] : range(STEPS).map((step) => (LEAST_STEP + step) * unit);
  const others = steps.flatMap((step) => [value - step, value + step]);
  const suffix = /(?:[ul]+|i64)$/i.exec(text)?.[0] ?? "";
  const spell = (other: number): string => {
    if (!/^0x/i.test(text) || other < 10) return String(other);
    return `0x${/[A-F]/.test(text) ? other.toString(16).toUpperCase() : other.toString(16)}`;
  };
  return others.filter((other) => other >= LEAST_STEP && isFree(other, taken)).map((other) => spell(other) + suffix);
}

/** The texts that may replace a term's token. There may be none. */
export function replacementsFor(term: Term, taken: Taken): string[] {
  const { kind, value, token } = term;
  if (kind === "word") return otherWords(term, taken);
  if (typeof value === "string") {
    const assigns = token.text.endsWith("=") ? "=" : "";
    const others = OPERATORS[value]?.filter((other) => !taken.has(other)).map((other) => other + assigns);
    return others ?? COMPARISONS[token.text] ?? [];
  }
  if (token.kind === "character") return otherCharacters(token.text, value, taken);
  if (/^[^xX]*[.eE]/.test(token.text)) return otherReals(token.text, value, taken);
  // A number that was printed as its two's complement, or that a double cannot hold, has no near neighbour to write.
  const isAsPrinted = !/^0x(?:f{8})?f{4}[\da-f]{4}[ul]*$/i.test(token.text) && value < 2 ** 31;
  return isAsPrinted ? otherIntegers(term, value, taken) : [];
}
