import { match } from "ts-pattern";
import type { Entry, Value } from "../../numbers/entry.js";
import { type Kind, splitKey } from "../../numbers/keys.js";
import { UNSEEN, unicodeEscape } from "../../numbers/literal.js";

export interface Style {
  digits?: number;
  percent?: boolean;
}

/** A value as it is shown, with the entries that it comes from. */
export interface Quantity {
  /** Tells it from the other quantities of its cell. */
  name: string;
  value: Value;
  shown: string;
  entries: Entry[];
  /** Set where the quantity is its one entry's own value. */
  style?: Style;
}

/** Words and quantities in a row. Words are plain text, in which only a line feed means anything. */
export type Cell = (string | Quantity)[];

const UNDEFINED = "n/a";
const SMALLEST_P = 0.0001;

/** Text with every character that could not be seen, or could steer a terminal or break XML, spelled out. */
export const visible = (text: string): string => text.replace(UNSEEN, unicodeEscape);

export const oneLine = (text: string): string => visible(text.replace(/\r?\n|\t/g, " "));

/** A small negative keeps its sign when it rounds to zero: it tells which side of zero an interval ends on. */
function decimal(value: number, digits: number, plus = ""): string {
  const sign = value < 0 || Object.is(value, -0) ? "−" : plus;
  // Rounds the decimal that NUMBERS.md shows, not its double: 1.95 gives 2.0.
  const units = Math.round(Number((Math.abs(value) * 10 ** digits).toPrecision(15)));
  return `${sign}${(units / 10 ** digits).toFixed(digits)}`;
}

function showNumber(value: number, kind: Kind, { digits, percent }: Style, published: boolean): string {
  if (percent) return `${decimal(100 * value, digits ?? 0)}%`;
  // A printed value keeps every digit that the paper gives it.
  const printed = published ? (String(value).split(".")[1]?.length ?? 0) : 0;
  const places = Math.max(digits ?? 3, printed);
  return match(kind)
    .with("count", "text", () => String(value).replace("-", "−"))
    .with("score", "share", () => decimal(value, places))
    .with("difference", () => decimal(value, places, "+"))
    .with("usd", () => `$${decimal(value, 2)}`)
    .with("p", () => {
      if (value < SMALLEST_P) return `<${SMALLEST_P}`;
      return decimal(value, Math.max(2, published || value >= 0.1 ? printed : 4));
    })
    .exhaustive();
}

export function show({ key, value, standing }: Entry, style: Style = {}): string {
  if (typeof value === "string") return oneLine(value);
  if (value === null || !Number.isFinite(value)) return UNDEFINED;
  return showNumber(value, splitKey(key)?.about.kind ?? "text", style, standing === "published");
}

/** An entry's value. A missing key gives an empty cell. */
export function cite(entry: Entry | undefined, style: Style = {}): Cell {
  if (!entry) return [];
  const name = entry.key.slice(entry.key.lastIndexOf("/") + 1);
  return [{ name, value: entry.value, shown: show(entry, style), entries: [entry], style }];
}

/** The number of units behind an entry. */
export function size(entry: Entry | undefined): Cell {
  return !entry || entry.n === null ? [] : [{ name: "n", value: entry.n, shown: String(entry.n), entries: [entry] }];
}

/** `[low, high]`, or nothing where either end is undefined. */
export function bounds(low: Entry | undefined, high: Entry | undefined, style?: Style): Cell {
  if (!low || !high || low.value === null || high.value === null) return [];
  return ["[", ...cite(low, style), ", ", ...cite(high, style), "]"];
}

export function interval(centre?: Entry, low?: Entry, high?: Entry, style?: Style): Cell {
  return joined(" ", cite(centre, style), bounds(low, high, style));
}

/** The cells that are not empty, with `separator` between them. */
export function joined(separator: string, ...cells: Cell[]): Cell {
  return cells.filter((cell) => cell.length > 0).flatMap((cell, index) => (index > 0 ? [separator, ...cell] : cell));
}

/** A cell between words, or nothing if it is empty. */
export function worded(before: string, cell: Cell, after = ""): Cell {
  return cell.length > 0 ? [before, ...cell, after].filter((piece) => piece !== "") : [];
}

/** `p = 0.03` or `p <0.0001`. */
export function pValue(entry: Entry | undefined): Cell {
  return worded(entry && show(entry).startsWith("<") ? "p " : "p = ", cite(entry));
}

export const quantitiesOf = (cell: Cell): Quantity[] => cell.filter((piece) => typeof piece !== "string");

export function plain(cell: Cell): string {
  return cell.map((piece) => (typeof piece === "string" ? visible(piece) : piece.shown)).join("");
}
