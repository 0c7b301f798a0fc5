import { unique } from "../../../base/collections.js";
import { type Editor, edit } from "../../../c/editor.js";
import { namesDeclaredBy } from "../../../c/file-scope.js";
import { isTooDeep } from "../../../c/limits.js";
import { outline } from "../../../c/outline.js";
import { codeTokens, type Token, tokenize } from "../../../c/tokens.js";
import { rewriteArrayValues } from "./array-values.js";
import { settleCanary } from "./canary.js";
import { definitionOf } from "./definitions.js";
import { rewriteParts } from "./fields.js";
import { instructionDefinition } from "./instructions.js";
import { clashesWithHeaders, headerOf, includedHeaders } from "./library.js";

/** What makes a name known. */
interface Supply {
  definition?: string;
  header?: string;
}

const NAME = /[A-Za-z_]\w*/g;
/** A sub-field, a read of the canary, or an array of a register's size. */
const GHIDRA_SYNTAX = /\._\d+_\d+_|\+\s*(?:0x28|40)[uUlL]*\s*\)|\[(?:16|0x10)\]|\bNAN\s*\(/;

const supplies = new Map<string, Supply | null>();
const MAX_SUPPLIES = 100_000;

function supplyOf(name: string): Supply | null {
  let supply = supplies.get(name);
  if (supply === undefined) {
    const definition = definitionOf(name) ?? instructionDefinition(name);
    const header = headerOf(name);
    supply = definition || header ? { definition, header } : null;
    if (supplies.size >= MAX_SUPPLIES) supplies.clear();
    supplies.set(name, supply);
  }
  return supply;
}

export const isSupplied = (name: string): boolean => supplyOf(name) !== null;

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

/** `word`, `code` and `byte` are good names for variables too. A variable's declaration has a type before it. */
function isVariable(name: string, tokens: readonly Token[]): boolean {
  if (supplyOf(name)?.header) return false;
  const places = [...tokens.keys()].filter((at) => tokens[at]?.text === name);
  const next = (at: number, by: number) => tokens[at + by]?.text ?? "";
  const asType = (at: number) => tokens[at + 1]?.kind === "identifier" || /^\*[*)]$/.test(next(at, 1) + next(at, 2));
  const declared = (at: number) => /^(?:\*|char|int|long|short|float|double|unsigned|\w+_t)$/.test(next(at, -1));
  return !places.some(asType) && places.some((at) => declared(at) && /^[;,=[)]$/.test(next(at, 1)));
}

function missingIn(code: string, headers: string): (name: string) => boolean {
  const included = includedHeaders(`${headers}\n${code}`);
  return (name) => {
    const supply = supplyOf(name);
    return supply !== null && !included.has(supply.header ?? "");
  };
}

/** Declares the types, intrinsics and library names that the code uses and neither it nor `given` declares. */
export function withDeclarations(code: string, given = ""): string {
  const tokens = tokenize(code);
  const own = new Set(outline([...tokenize(given), ...tokens]).flatMap(namesDeclaredBy));
  const wanted = usedNames(tokens)
    .filter(missingIn(code, given))
    .filter((name) => !own.has(name) && !isVariable(name, tokens));
  const headers = new Set<string>();
  const definitions = new Set<string>();
  const supply = (name: string): void => {
    const { definition, header } = supplyOf(name) ?? {};
    if (header) headers.add(header);
    if (!definition || definitions.has(definition)) return;
    if (name !== "mf_bits" && definition.includes("mf_bits")) supply("mf_bits");
    definitions.add(definition);
  };
  wanted.forEach(supply);
  // The candidate's own names are hidden from these headers, which may declare the same ones otherwise.
  const hidden = headers.size > 0 ? [...own].filter(clashesWithHeaders) : [];
  const lines = [
    ...hidden.map((name) => `#define ${name} mf_hidden_${name}`),
    ...[...headers].map((header) => `#include <${header}>`),
    ...hidden.map((name) => `#undef ${name}`),
    ...definitions,
  ];
  return [...lines, code].join("\n");
}

/** To Ghidra `NAN(x)` is a test, and to math.h `NAN` is a constant. */
function rewriteNanTests({ tokens, at, replace }: Editor): void {
  for (const index of tokens.keys())
    if (at(index) === "NAN" && at(index + 1) === "(") replace(index, index, "mf_isnan");
}

/** Rewrites what Ghidra prints and C does not allow. */
export function rewriteDialect(code: string): string {
  let rewritten = code;
  for (const steps of [[settleCanary, rewriteNanTests, rewriteParts], [rewriteArrayValues]]) {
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
  if (!GHIDRA_SYNTAX.test(code) && !code.match(NAME)?.some(missingIn(code, headers))) return code;
  return withDeclarations(rewriteDialect(code), headers);
}
