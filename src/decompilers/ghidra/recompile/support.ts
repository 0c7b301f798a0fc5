import { unique } from "../../../base/collections.js";
import { memoized } from "../../../base/memoized.js";
import { type Editor, edit } from "../../../c/editor.js";
import { namesDeclaredBy } from "../../../c/file-scope.js";
import { readDefinition } from "../../../c/functions.js";
import { includesOwnFile, withOptionalIncludes } from "../../../c/includes.js";
import { isTooDeep } from "../../../c/limits.js";
import { definitionsIn, outline } from "../../../c/outline.js";
import { codeTokens, type Token, tokenize } from "../../../c/tokens.js";
import { rewriteArrayValues } from "./array-values.js";
import { initialiseCanary } from "./canary.js";
import { definitionOf } from "./definitions.js";
import { rewriteParts } from "./fields.js";
import { instructionDefinition } from "./instructions.js";
import { clashesWithHeaders, headerOf, headersOfTypes, includedHeaders } from "./library.js";

/** What declares a name for code that lacks it: a definition of ours, or a standard header. */
interface NameSupport {
  definition?: string;
  header?: string;
}

const NAME = /[A-Za-z_]\w*/g;
/** A sign of what `rewriteSyntax` mends: `x._0_4_`, a read of the canary, a 16-byte array, `NAN(x)`, or C23. */
const GHIDRA_SYNTAX =
  /\._\d+_\d+_|\+\s*(?:0x28|40)[uUlL]*\s*\)|\[(?:16|0x10)\]|\bNAN\s*\(|\d'\w|[\dA-Fa-fu]i64\b|__isoc23_/;

const supportFor = memoized(
  (name) => name,
  (name: string): NameSupport | null => {
    const definition = definitionOf(name) ?? instructionDefinition(name);
    const header = headerOf(name);
    return definition || header ? { definition, header } : null;
  },
  20_000,
);

export const isSupplied = (name: string): boolean => supportFor(name) !== null;

/** The names that a text uses, in its macros too, less members and tags. */
function usedNames(tokens: readonly Token[]): string[] {
  const inMacros = tokens.flatMap(({ kind, text }) =>
    kind === "directive" && /^#\s*define/.test(text) ? codeTokens(text.slice(1)) : [],
  );
  const used = [...tokens, ...inMacros].filter(
    ({ kind }, at, all) =>
      (kind === "identifier" || kind === "keyword") && !/^(?:\.|->|struct|union|enum)$/.test(all[at - 1]?.text ?? ""),
  );
  return unique(used.map(({ text }) => text));
}

/** Whether the code uses one of Ghidra's type names, such as `word` or `code`, for a variable and never for a type. */
function isVariable(name: string, tokens: readonly Token[]): boolean {
  if (supportFor(name)?.header) return false;
  const places = [...tokens.keys()].filter((at) => tokens[at]?.text === name);
  const next = (at: number, by: number): string => tokens[at + by]?.text ?? "";
  const isUsedAsType = (at: number): boolean =>
    tokens[at + 1]?.kind === "identifier" || /^\*[*)]$/.test(next(at, 1) + next(at, 2));
  const declared = (at: number): boolean =>
    /^(?:\*|char|int|long|short|float|double|unsigned|\w+_t)$/.test(next(at, -1));
  return !places.some(isUsedAsType) && places.some((at) => declared(at) && /^[;,=[)]$/.test(next(at, 1)));
}

/** Makes a test of whether a name is one that we can supply, and that no included header declares. */
function missingIn(code: string, headers: string): (name: string) => boolean {
  const included = includedHeaders(`${headers}\n${code}`);
  return (name) => {
    const supply = supportFor(name);
    return supply !== null && !included.has(supply.header ?? "");
  };
}

/** glibc's math.h pastes a function's name into other macros' names, so there only its declaration may be renamed. */
function hidingMacro(name: string): string {
  const [parameters, passed] = headerOf(name) === "math.h" ? ["(...)", "(__VA_ARGS__)"] : ["", ""];
  return `#define ${name}${parameters} mf_hidden_${name}${passed}`;
}

/** The parameters and locals that have a standard header's name, such as `errno` or `EOF`. */
function shadowingVariables(tokens: readonly Token[]): string[] {
  const variables = definitionsIn(tokens)
    .map((definition) => readDefinition(definition))
    .flatMap(({ parameters, locals }) => [...parameters, ...locals]);
  return unique(variables.map(({ name }) => name)).filter(headerOf);
}

/** Declares the types, intrinsics and library names that the code uses and neither it nor `given` declares. */
export function withDeclarations(code: string, given = ""): string {
  const tokens = tokenize(code);
  const own = new Set(outline([...tokenize(given), ...tokens]).flatMap(namesDeclaredBy));
  const wanted = usedNames(tokens)
    .filter(missingIn(code, given))
    .filter((name) => !own.has(name) && !isVariable(name, tokens));
  const headers = new Set(headersOfTypes(code, given));
  const definitions = new Set<string>();
  const supply = (name: string): void => {
    const { definition, header } = supportFor(name) ?? {};
    if (header) headers.add(header);
    if (!definition || definitions.has(definition)) return;
    if (name !== "mf_bits" && definition.includes("mf_bits")) supply("mf_bits");
    definitions.add(definition);
  };
  wanted.forEach(supply);
  // A header may declare a name that the candidate defines too, such as `index`. A macro renames the header's.
  const hidden = headers.size > 0 ? [...own].filter(clashesWithHeaders) : [];
  const shadowed = headers.size > 0 && !isTooDeep(tokens) ? shadowingVariables(tokens) : [];
  const lines = [
    ...hidden.map(hidingMacro),
    ...[...headers].map((header) => `#include <${header}>`),
    ...[...hidden, ...shadowed].map((name) => `#undef ${name}`),
    ...definitions,
  ];
  return [...lines, withOptionalIncludes(code)].join("\n");
}

/** To Ghidra `NAN(x)` is a test, and to math.h `NAN` is a constant. */
function rewriteNanTests({ tokens, at, replace }: Editor): void {
  for (const index of tokens.keys())
    if (at(index) === "NAN" && at(index + 1) === "(") replace(index, index, "mf_isnan");
}

/** Candidates are compiled as C17, which lacks `1'000` and `1i64`. An older C library lacks `__isoc23_strtol` and its like. */
function rewriteC23({ tokens, replace }: Editor): void {
  for (const [index, { kind, text }] of tokens.entries()) {
    if (kind === "number") replace(index, index, text.replaceAll("'", "").replace(/i64$/, "LL"));
    else if (text.startsWith("__isoc23_")) replace(index, index, text.slice("__isoc23_".length));
  }
}

/** Rewrites what Ghidra prints and C does not allow. */
export function rewriteSyntax(code: string): string {
  let rewritten = code;
  for (const steps of [[initialiseCanary, rewriteNanTests, rewriteC23, rewriteParts], [rewriteArrayValues]]) {
    const editor = edit(rewritten);
    if (isTooDeep(editor.tokens)) return code;
    for (const step of steps) step(editor);
    rewritten = editor.result();
  }
  return rewritten;
}

/**
 * Makes C of Ghidra's dialect, for code that will be compiled after `headers`. It goes by the form of the code and
 * never by the names of its variables, so it does the same for Ghidra's text and for any renaming of it. Code that
 * needs nothing comes back as it is. Where the binary is at hand, `reassemble` gives more.
 */
export function withGhidraSupport(code: string, headers = ""): string {
  const needsSupport =
    GHIDRA_SYNTAX.test(code) ||
    includesOwnFile(code) ||
    code.match(NAME)?.some(missingIn(code, headers)) ||
    headersOfTypes(code, headers).length > 0;
  if (!needsSupport) return code;
  return withDeclarations(rewriteSyntax(code), headers);
}
