// Holds a function's definition against the names, lines and columns in its debug information.
import { groupBy, present } from "../../base/collections.js";
import { memoized } from "../../base/memoized.js";
import { AT, TAG } from "../../binary/dwarf/codes.js";
import { type DebugUnit, numberOf, originOf, textOf } from "../../binary/dwarf/entries.js";
import { optimisationOf } from "../../binary/dwarf/functions.js";
import { type LineRow, lineTableOf } from "../../binary/dwarf/line-table.js";
import { codeOf } from "../../binary/dwarf/lists.js";
import { variableNames } from "../../binary/dwarf/variables.js";
import { readDefinition } from "../../c/functions.js";
import { definitionsIn } from "../../c/outline.js";
import { type Token, tokenize } from "../../c/tokens.js";
import { compiledTokens } from "./compiled-tokens.js";
import type { BinaryFunction } from "./functions.js";

export interface WrittenDefinition {
  name: string;
  /** The line of its name. */
  line: number;
  source: string;
  /** With a character for each byte, and its first line indented as in the file. */
  asLaidOut: string;
  /** The macros that its file defines. */
  macros: ReadonlySet<string>;
}

interface Comparison {
  /** False if the debug information shows that other code was compiled. */
  fits: boolean;
  /** Its tokens, less those that `#if` or a macro such as `assert` kept from the compiler. */
  compiled: Token[];
}

/** Each token with its line and column, if the one at `anchor` stands on `anchorLine`. So a definition may have moved. */
function placesOf(text: string, tokens: Token[], anchor: number, anchorLine: number): Map<Token, [number, number]> {
  let line = anchorLine - (text.slice(0, anchor).split("\n").length - 1);
  let lineStart = 0;
  return new Map(
    tokens.map((token) => {
      for (let end = text.indexOf("\n", lineStart); end >= 0 && end < token.start; end = text.indexOf("\n", end + 1))
        [line, lineStart] = [line + 1, end + 1];
      return [token, [line, token.start - lineStart + 1]];
    }),
  );
}

/** Makes the function that compares. It reads a unit's line table only when it is first asked about that unit. */
export function definitionComparer(): (fn: BinaryFunction, definition: WrittenDefinition) => Comparison {
  const rowsByLine = memoized(
    (unit) => unit,
    (unit: DebugUnit) => groupBy(lineTableOf(unit).rows(), ({ line }) => line),
  );
  return (fn, { asLaidOut, macros }) => {
    const tokens = tokenize(asLaidOut).filter(({ kind }) => kind !== "comment");
    const [definition] = definitionsIn(tokens);
    if (!definition) return { fits: false, compiled: [] };
    const { nameSpan, locals } = readDefinition(definition);
    const places = placesOf(asLaidOut, tokens, nameSpan.start, numberOf(originOf(fn.code), AT.line) ?? 0);
    const onLine = groupBy(places, ([, [line]]) => line);
    const tokensAt = ({ line, column }: Pick<LineRow, "line" | "column">): Token[] =>
      (onLine.get(line) ?? []).flatMap(([token, [, at]]) => (column === 0 || column === at ? token : []));

    const [code, lines] = [codeOf(fn.code), [...onLine.keys()]];
    const rows: LineRow[] = [];
    for (let line = present(lines[0]); line <= present(lines.at(-1)); line++) {
      for (const row of rowsByLine(fn.code.unit).get(line) ?? [])
        if (row.path === fn.path && code.some(({ from, to }) => from <= row.address && row.address < to))
          rows.push(row);
    }
    const withCode = new Set(rows.flatMap(tokensAt));

    const words = new Set(tokens.map(({ text }) => text));
    const described = variableNames(fn);
    // A compiler may leave out an unused local or an `extern`. So one that it lacks tells only in another's place.
    const undescribed = new Set(
      locals.flatMap(({ name, start }) => (described.includes(name) || macros.has(name) ? [] : start)),
    );
    const isWritten = fn.variables.every((variable) => {
      const name = textOf(variable, AT.name) ?? "";
      const inPlace = tokensAt({ line: numberOf(variable, AT.line) ?? 0, column: numberOf(variable, AT.column) ?? 0 });
      if (inPlace.some(({ text }) => text === name)) return true;
      if (inPlace.some(({ start }) => undescribed.has(start))) return false;
      // A macro may declare a local, which then stands where the macro's name does.
      return words.has(name) || (variable.tag !== TAG.parameter && inPlace.some(({ kind }) => kind === "identifier"));
    });
    return {
      fits: isWritten && rows.every((row) => tokensAt(row).length > 0),
      compiled: compiledTokens(tokens, (token) => withCode.has(token), optimisationOf(fn) !== "O0"),
    };
  };
}
