import { InputError } from "../base/errors.js";
import { MEBIBYTE, readText } from "../base/text.js";
import { STANDINGS } from "../base/vocabulary.js";
import type { Entry, NumberMap, Superseded } from "./entry.js";
import { LISTING_MARK, NUMBERS_FORMAT } from "./format.js";
import { parseName, parseText, parseValue } from "./literal.js";

/** About 700,000 numbers. */
const LIMIT_BYTES = 64 * MEBIBYTE;
const ORIGINS = ["study", "published"] as const;
const VALUE_FORMS = 'a value: a number such as -0.25, null, or a text such as `"yes"`';

type Provenance = Pick<Entry, "producer" | "standing" | "runs" | "inputs">;

/** Reads the file line by line, and puts the line's number into each error. */
class Lines {
  private readonly lines: string[];
  /** The number of the line taken last, counting from 1. */
  number = 0;

  constructor(
    text: string,
    private readonly name: string,
  ) {
    this.lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  }

  /** The next line that is not blank, without taking it. */
  peek(): string | undefined {
    let index = this.number;
    while (this.lines[index]?.trim() === "") index++;
    return this.lines[index]?.trim();
  }

  takeVerbatim(what: string): string {
    return this.lines[this.number++] ?? this.fail(`the file ends where ${what} should be`);
  }

  take(what: string): string {
    for (;;) {
      const line = this.takeVerbatim(what).trim();
      if (line) return line;
    }
  }

  /** What follows `start` on the next line. */
  takeAfter(start: string): string {
    const line = this.take(`"${start}"`);
    return line.startsWith(start) ? line.slice(start.length).trim() : this.unexpected(line, `"${start}"`);
  }

  /** Parses a piece of the current line, or fails with a message that says `what` was expected. */
  read<T>(source: string, parse: (source: string) => T | undefined, what: string): T {
    const parsed = parse(source);
    return parsed === undefined ? this.unexpected(source, what) : parsed;
  }

  unexpected(found: string, what: string): never {
    return this.fail(`expected ${what}, but found ${JSON.stringify(found.slice(0, 60))}`);
  }

  fail(problem: string, mend = "Correct the line, or write the file again with: memfloor analyze"): never {
    throw new InputError(`${this.name}:${Math.min(this.number, this.lines.length)}: ${problem}. ${mend}`);
  }
}

function readChoice<T extends string>(lines: Lines, label: string, choices: readonly T[]): T {
  const choose = (source: string): T | undefined => choices.find((choice) => choice === source);
  return lines.read(lines.takeAfter(`- ${label}:`), choose, `one of ${choices.join(", ")}`);
}

/** The parts of a list, cut at the commas that stand outside code spans. */
function splitList(source: string): string[] {
  const parts = [""];
  for (const [token] of source.matchAll(/`[^`]*`?|,|[^`,]+/g)) {
    if (token === ",") parts.push("");
    else parts[parts.length - 1] += token;
  }
  return source === "" || source === "none" ? [] : parts.map((part) => part.trim());
}

function parseInput(source: string): [string, string] | undefined {
  const [name, digest] = (/^(`[^`]*`) = (`[^`]*`)$/.exec(source)?.slice(1) ?? []).map(parseName);
  return name === undefined || digest === undefined ? undefined : [name, digest];
}

function parseSuperseded(source: string): Superseded | undefined {
  const [, earlier = "", why = ""] = /^(`[^`]*`|[^\s`]+) because (`[^`]*`)$/.exec(source) ?? [];
  const [value, reason] = [parseValue(earlier), parseText(why)];
  return value === undefined || reason === undefined ? undefined : { value, reason };
}

function parseCount(source: string): number | null | undefined {
  const count = source === "" ? null : parseValue(source);
  return typeof count === "string" ? undefined : count;
}

function readProvenance(lines: Lines, producer: string): Provenance {
  const standing = readChoice(lines, "Standing", [...STANDINGS, "published"]);
  const runs = splitList(lines.takeAfter("- Runs:")).map((run) => lines.read(run, parseName, "a run in backticks"));
  const inputs = splitList(lines.takeAfter("- Inputs:")).map((part) =>
    lines.read(part, parseInput, "`name` = `digest`"),
  );
  return { producer, standing, runs, inputs: Object.fromEntries(inputs) };
}

function readCells(lines: Lines, what: string): string[] {
  const line = lines.take(what);
  if (!line.startsWith("|") || !line.endsWith("|")) lines.unexpected(line, `${what}, between | and |`);
  return line
    .slice(1, -1)
    .split("|")
    .map((cell) => cell.trim());
}

function readListing(lines: Lines): string {
  const opening = lines.take("a code block");
  const fence = /^`{3,}(?=text$)/.exec(opening)?.[0] ?? lines.unexpected(opening, "a code block");
  const body: string[] = [];
  for (;;) {
    const line = lines.takeVerbatim("the end of a code block");
    if (line.trim() === fence) return body.join("\n");
    body.push(line);
  }
}

/** `keyLines` gives the line number of each key read so far, so that a repeated key can be reported. */
function readTable(lines: Lines, provenance: Provenance, keyLines: Map<string, number>): Entry[] {
  const head = readCells(lines, "a table's head");
  if (!/^Key,Value,n(,Superseded)?$/.test(head.join())) lines.unexpected(head.join("|"), "|Key|Value|n|");
  const rule = readCells(lines, "a table's rule");
  if (!rule.every((cell) => /^:?-+:?$/.test(cell))) lines.unexpected(rule.join("|"), "|:--|:--|--:|");
  const entries: Entry[] = [];
  while (lines.peek()?.startsWith("|")) {
    const cells = readCells(lines, "a row");
    if (cells.length !== head.length) lines.fail(`the row has ${cells.length} cells and its table ${head.length}`);
    const [name = "", shown = "", count = "", earlier = ""] = cells;
    const key = lines.read(name, parseName, "a key in backticks");
    if (keyLines.has(key)) lines.fail(`the key ${key} already stands on line ${keyLines.get(key)}`);
    keyLines.set(key, lines.number);
    const n = lines.read(count, parseCount, "a number or nothing as n");
    const superseded = splitList(earlier).map((part) =>
      lines.read(part, parseSuperseded, '<value> because `"reason"`'),
    );
    const value = shown === LISTING_MARK ? readListing(lines) : lines.read(shown, parseValue, VALUE_FORMS);
    entries.push({ key, value, n, ...provenance, ...(superseded.length > 0 && { superseded }) });
    if (shown === LISTING_MARK) break;
  }
  return entries;
}

/** The inverse of `formatNumbers`. It skips nothing but the introduction. `name` is for messages. */
export function parseNumbers(text: string, name = "NUMBERS.md"): NumberMap {
  const lines = new Lines(text, name);
  lines.takeAfter("# Numbers");
  const format = lines.takeAfter("- Format:");
  if (Number(format) > NUMBERS_FORMAT) {
    lines.fail(`the file has format ${format}, and this memfloor reads format ${NUMBERS_FORMAT}`, "Upgrade memfloor.");
  }
  if (format !== String(NUMBERS_FORMAT)) lines.unexpected(format, `format ${NUMBERS_FORMAT}`);
  const title = lines.read(lines.takeAfter("- Title:"), parseText, 'a title such as `"My study"`');
  const origin = readChoice(lines, "Origin", ORIGINS);
  while (lines.peek()?.startsWith(">")) lines.take("the introduction");

  const tables: Entry[][] = [];
  const keyLines = new Map<string, number>();
  let provenance: Provenance | undefined;
  for (let next = lines.peek(); next !== undefined; next = lines.peek()) {
    if (!provenance || next.startsWith("#")) {
      const producer = lines.read(lines.takeAfter("## Producer"), parseName, "a producer in backticks");
      provenance = readProvenance(lines, producer);
    } else if (next.startsWith("-")) {
      provenance = readProvenance(lines, provenance.producer);
    }
    tables.push(readTable(lines, provenance, keyLines));
  }
  return { title, origin, entries: tables.flat() };
}

export function readNumbers(path: string): NumberMap {
  return parseNumbers(readText(path, LIMIT_BYTES), path);
}
