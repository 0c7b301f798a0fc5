import { InputError } from "../base/errors.js";
import { readDefinitions } from "../c/functions.js";
import { replaceSpans, type Token, tokenize } from "../c/tokens.js";
import { targetMarker } from "./split.js";
import { fieldText, type TestRow } from "./test-set.js";

/** What LLM4Decompile's test sets call a target. */
const NEUTRAL_NAME = "func0";
const STORED_FIELD = { "decompile-eval": "input_asm_prompt", "decompile-bench": "ghidra_pseudo" } as const;

const REPORT = `#include <stdio.h>

static int report_status(int status) {
    if (status == 0)
        puts("PASS");
    return status;
}
`;

/** A public test passes by returning 0 from `main`. This makes it print PASS as well, as an item's self-test must. */
function printingPass(test: string, place: string): string {
  const main = readDefinitions(test).find(({ name }) => name === "main");
  if (!main) throw new InputError(`${place}: the test has no main.`);
  const insert = (at: number, text: string) => ({ start: at, end: at, text });
  const { tokens } = main;
  const returns = tokens.flatMap((token, at) => {
    const end = token.text === "return" && tokens.find(({ text }, later) => later > at && text === ";");
    if (!end) return [];
    const value = test.slice(token.end, end.start).trim() || "0";
    return [{ start: token.start, end: end.end, text: `return report_status(${value});` }];
  });
  const last = returns.at(-1);
  const before = last && tokens[tokens.findIndex(({ start }) => start === last.start) - 1];
  const endsInReturn = last?.end === tokens.at(-2)?.end && /^[;{}]$/.test(before?.text ?? "");
  const closing = endsInReturn ? [] : [insert(main.end - 1, "    return report_status(0);\n")];
  return replaceSpans(test, [insert(main.start, `\n${REPORT}\n`), ...returns, ...closing]);
}

/** A row's function and test as one item. */
export function sourceOfTask({ name, dependencies, source, test, place }: TestRow): string {
  const parts = [dependencies, source, printingPass(test, place)].map((part) => part.replace(/\r\n?/g, "\n").trim());
  return `${targetMarker(name)}${parts.filter(Boolean).join("\n\n")}\n`;
}

/** Hides the function's real name, which stored text has because its binary was not stripped. */
function anonymised(text: string, name: string): string {
  const neutral = ({ kind, text: word }: Token): string => {
    if (kind === "comment") return word.match(/\w+/g)?.includes(name) ? "" : word;
    if (kind === "string") return word === `"${name}"` ? `"${NEUTRAL_NAME}"` : word;
    const stem = word.replace(/(_(part|isra|constprop|cold)(_\d+)?)+$/, "");
    return kind === "identifier" && stem === name ? NEUTRAL_NAME + word.slice(name.length) : word;
  };
  const edits = tokenize(text).map((token) => ({ ...token, text: neutral(token) }));
  return replaceSpans(text, edits);
}

/** The Ghidra text that a row carries, with its name for the target. Undefined where it holds no C function. */
export function storedTextOf(row: TestRow): { text: string; name: string } | undefined {
  const stored = fieldText(row, STORED_FIELD[row.format]).replace(/\r\n?/g, "\n");
  const text = `${anonymised(stored, row.name).trim()}\n`;
  const names = readDefinitions(text).map(({ name }) => name);
  const name = names.includes(NEUTRAL_NAME) ? NEUTRAL_NAME : names[0];
  return name ? { text, name } : undefined;
}
