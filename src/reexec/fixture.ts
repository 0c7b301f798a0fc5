import { memoized } from "../base/memoized.js";
import { type Definition, definitionsIn } from "../c/outline.js";
import { type Token, tokenize } from "../c/tokens.js";
import type { TestRow } from "../corpus/test-set.js";
import type { Job } from "../execution/engine.js";

/** What all the candidates of one task have in common. */
export interface Fixture extends Pick<TestRow, "format" | "language" | "name"> {
  cpuMs: number;
  /** What upstream puts before a candidate, and after it. */
  headers: string;
  test: string;
  /** The reference source, less what is in `headers`. */
  source: string;
  /** The reference function, where the source has one of that name. */
  reference: Definition | undefined;
  /** The test as a unit of its own, which calls the function through this prototype. */
  testUnit(prototype: string): string;
  /** Whether that unit holds nothing of the reference source but its headers. */
  selfContained: boolean;
}

/** Upstream takes every line that mentions `#include`, and deletes that text wherever it stands. */
function hoistIncludes(text: string): { includes: string; rest: string } {
  const lines = text.split("\n").filter((line) => line.includes("#include"));
  return {
    includes: lines.map((line) => `${line}\n`).join(""),
    rest: lines.reduce((rest, line) => rest.replaceAll(line, ""), text),
  };
}

const TYPE_END = /^(\*|char|short|int|long|float|double|unsigned|bool|\w+_t)$/;

/** A function's head as a prototype, spelled alike for heads that differ only in the names of their parameters. */
export function prototypeOf(head: readonly Token[], entry: string, calls: string): string {
  const texts = head.map(({ text }) => text).filter((text) => text !== "static" && text !== "inline");
  const names = new Set(head.filter(({ kind }) => kind === "identifier").map(({ text }) => text));
  const isUnusedName = (text: string, at: number): boolean =>
    names.has(text) &&
    TYPE_END.test(texts[at - 1] ?? "") &&
    /^[,)[]$/.test(texts[at + 1] ?? "") &&
    !texts.some((other, index) => other === text && index !== at);
  const own = texts.findIndex((text, at) => text === entry && texts[at + 1] === "(");
  return `${texts.flatMap((text, at) => (at === own ? calls : isUnusedName(text, at) ? [] : text)).join(" ")};`;
}

function createFixture(row: TestRow, cpuMs: number): Fixture {
  const { format, language, name } = row;
  const [reference, caller] = [hoistIncludes(row.source), hoistIncludes(row.test)];
  const hoists = format === "decompile-eval";
  const headers = hoists ? reference.includes + caller.includes : row.dependencies;
  const source = hoists ? reference.rest : row.source;
  const test = hoists ? caller.rest : row.test;

  const definition = definitionsIn(tokenize(reference.rest)).find((found) => found.name === name);
  const { start = 0, end = reference.rest.length } = definition ?? {};
  const [before = "", after = ""] = [reference.rest.slice(0, start), reference.rest.slice(end)].map((text) =>
    tokenize(text).every(({ kind }) => kind === "comment") ? "" : text,
  );
  const allHeaders = [row.dependencies, reference.includes, caller.includes].join("\n");
  return {
    ...{ format, language, name, cpuMs, headers, source, test },
    reference: definition,
    testUnit: (prototype) => [allHeaders, before, prototype, after, caller.rest].join("\n"),
    selfContained: before + after === "" && (hoists || reference.includes === ""),
  };
}

/** Gives rows that share a source and a test the same fixture. */
export function fixtures(cpuMs: number): (row: TestRow) => Fixture {
  return memoized(
    ({ format, language, name, dependencies, source, test }) =>
      [format, language, name, dependencies, source, test].join("\0"),
    (row: TestRow) => createFixture(row, cpuMs),
  );
}

/** The job of passing a fixture's test with `code`, called through `prototype`. C++ takes the candidate's own. */
export function jobOf(fixture: Fixture, code: string, entry: string, prototype: string): Job {
  const { language, headers, name: calls, cpuMs } = fixture;
  const test = language === "c" ? fixture.testUnit(prototype) : fixture.test;
  return { language, headers, code, entry, test, calls, cpuMs };
}

export function referenceHead({ reference }: Fixture): Token[] {
  return reference?.tokens.slice(0, reference.bodyAt) ?? [];
}

export function referencePrototype(fixture: Fixture): string {
  return fixture.reference ? prototypeOf(referenceHead(fixture), fixture.name, fixture.name) : "";
}

/**
 * The reference's prototype, for a function that was compiled under another. gcc takes it that a `bool` is 0 or 1, and
 * finds any other value both true and false, so a `bool` is received as the byte that it is.
 */
export function conventionPrototype(fixture: Fixture): string {
  return referencePrototype(fixture).replace(/^(const )?(bool|_Bool) (?!\*)/, "unsigned char ");
}
