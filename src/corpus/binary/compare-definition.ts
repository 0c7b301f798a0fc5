// Holds a function's definition against the names, lines and columns in its debug information.
import { groupBy, present } from "../../base/collections.js";
import { memoized } from "../../base/memoized.js";
import { AT, TAG } from "../../binary/dwarf/codes.js";
import { type DebugUnit, numberOf, originOf, textOf } from "../../binary/dwarf/entries.js";
import { type LineRow, lineTableOf } from "../../binary/dwarf/line-table.js";
import { codeOf } from "../../binary/dwarf/lists.js";
import { variableNames } from "../../binary/dwarf/variables.js";
import { closingBracket } from "../../c/brackets.js";
import { readDefinition } from "../../c/functions.js";
import { definitionsIn } from "../../c/outline.js";
import { isCode, type Token, tokenize } from "../../c/tokens.js";
import type { BinaryFunction } from "./functions.js";

export interface WrittenDefinition {
  name: string;
  /** The line of its name. */
  line: number;
  source: string;
  /** With a character for each byte, and its first line indented as in the file. */
  asLaidOut: string;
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

/**
 * Leaves out two things, if they gave no code: a stretch between preprocessor lines, and a statement that is only a
 * call, such as `assert(p->x);`. Other statements stay, since an optimiser may merge their code into a neighbour's.
 */
function compiledTokens(tokens: readonly Token[], hasCode: (token: Token) => boolean): Token[] {
  let directives = 0;
  const stretches = groupBy(tokens, ({ kind }) => (kind === "directive" ? ++directives : directives));
  const live = [...stretches.values()].flatMap((stretch) => (stretch.some(hasCode) ? stretch.filter(isCode) : []));
  const kept: Token[] = [];
  for (let at = 0, token = live[at]; token; token = live[++at]) {
    const beginsStatement = /^(?:[;{}):]|else)$/.test(live[at - 1]?.text ?? "");
    const isCall = beginsStatement && token.kind === "identifier" && live[at + 1]?.text === "(";
    const end = isCall ? closingBracket(live, at + 1) + 1 : at;
    if (isCall && live[end]?.text === ";" && !live.slice(at, end).some(hasCode)) at = end - 1;
    else kept.push(token);
  }
  return kept;
}

/** Makes the function that compares. It reads a unit's line table only when it is first asked about that unit. */
export function definitionComparer(): (fn: BinaryFunction, definition: WrittenDefinition) => Comparison {
  const rowsByLine = memoized(
    (unit) => unit,
    (unit: DebugUnit) => groupBy(lineTableOf(unit).rows(), ({ line }) => line),
  );
  return (fn, { asLaidOut }) => {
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
    const isWritten = fn.variables.every((variable) => {
      if (words.has(textOf(variable, AT.name) ?? "")) return true;
      // A macro may declare a local, which then stands where the macro's name does.
      const place = { line: numberOf(variable, AT.line) ?? 0, column: numberOf(variable, AT.column) ?? 0 };
      return variable.tag !== TAG.parameter && tokensAt(place).some(({ kind }) => kind === "identifier");
    });
    // A compiler may leave out the locals of code that it never reaches, so only lines with code are asked about.
    const onLiveLines = new Set(rows.flatMap(({ line }) => tokensAt({ line, column: 0 }).map(({ start }) => start)));
    const described = variableNames(fn);
    const isDescribed = locals.every(({ name, start }) => described.includes(name) || !onLiveLines.has(start));
    return {
      fits: isWritten && isDescribed && rows.every((row) => tokensAt(row).length > 0),
      compiled: compiledTokens(tokens, (token) => withCode.has(token)),
    };
  };
}
