import { InputError } from "../base/errors.js";
import { readDefinitions } from "../c/functions.js";
import { replaceSpans } from "../c/tokens.js";
import { targetMarker } from "./split.js";
import type { TestRow } from "./test-set.js";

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
