import { type Editor, edit } from "../../../c/editor.js";
import type { CFunction } from "../../../c/functions.js";
import { codeTokens, renameIdentifiers } from "../../../c/tokens.js";
import type { DecompiledFunction } from "../../dialect.js";
import type { Image, PrintedFunction } from "../image.js";
import { registerAdapter } from "./adapter.js";
import { bind, needsOf } from "./bindings.js";
import { rewriteBitCasts } from "./bit-casts.js";
import { fitCalls, hasMisfitCall } from "./calls.js";
import { type Counterparts, counterpartsOf } from "./counterparts.js";
import { offsetInImage } from "./data.js";
import { slotsOf, withFrame } from "./frame.js";
import { rewriteDialect, withDeclarations, withGhidraSupport } from "./support.js";
import { bodyName, onlyFunction, privately, type Symbols, symbolsOf } from "./symbols.js";

/** A unit that stands alone, and the function in it that is to be called. */
export interface Reassembled {
  code: string;
  entry: string;
}

interface Binary {
  image: Image;
  functions: PrintedFunction[];
  symbols: Symbols;
}

/** Ghidra prints some addresses as plain numbers. */
function rewriteAddresses({ tokens, replace }: Editor, { ghidra }: Counterparts, image: Image): void {
  const printed = new Set(ghidra.filter(({ kind }) => kind === "number").map(({ text }) => Number(text)));
  for (const [at, { kind, text }] of tokens.entries()) {
    const offset = kind === "number" && printed.has(Number(text)) ? offsetInImage(image, Number(text)) : undefined;
    if (offset !== undefined) replace(at, at, `((long)&mf_image + ${offset})`);
  }
}

/** Applies what the binary says about `printed` to `own`, the function of `code` that stands for it. */
function rewrite(
  code: string,
  own: CFunction,
  printed: PrintedFunction,
  { image, functions, symbols }: Binary,
): string {
  const editor = edit(code);
  const found = counterpartsOf(printed.text, editor.tokens, own);
  const others = [...image.globals, ...functions].map(({ name }) => name).filter((name) => name !== printed.name);
  const needs = needsOf(code);
  const bound = bind(needs, others, found);
  for (const [name, symbol] of bound) symbols.define(name, symbol, needs.declared.has(name));

  const incoming = own.parameters.map(({ name }) => name);
  for (const [name, symbol] of bound.set(own.name, printed.name)) {
    const callee = functions.find((each) => each.name === symbol);
    if (!callee || (callee !== printed && needs.declared.has(name))) continue;
    const count = onlyFunction(callee.text).parameters.length;
    const ownCount = callee === printed ? own.parameters.length : count;
    if (hasMisfitCall(found.ghidra, symbol, count)) fitCalls(editor, name, ownCount, incoming);
  }
  rewriteBitCasts(editor, found, printed.bitCasts);
  rewriteAddresses(editor, found, image);
  return withFrame(rewriteDialect(editor.result()), own.name, slotsOf(printed.variables, found));
}

/** A callee is Ghidra's own text, under names that are private to it. */
function calleeText(callee: PrintedFunction, binary: Binary): string {
  const symbols = [...binary.image.globals, ...binary.functions];
  const names = new Map(symbols.map(({ name }) => [name, `${bodyName(callee)}_${name}`]));
  const text = renameIdentifiers(privately(callee.text), names.set(callee.name, bodyName(callee)));
  return rewrite(text, onlyFunction(text), callee, binary);
}

/**
 * A candidate with `withGhidraSupport`'s help, and with the data, callees, frame layout and bit casts of the binary
 * that Ghidra read. Nothing of the source is used, and a name that cannot be traced to the binary stays undefined.
 * `besideTest` says that the unit will be linked with the self-test, whose globals it may share.
 */
export function reassemble(
  code: string,
  own: CFunction,
  decompilation?: DecompiledFunction,
  besideTest = true,
): Reassembled {
  if (!decompilation?.image) return { code: withGhidraSupport(code), entry: own.name };
  const { image, name, text } = decompilation;
  const target = { ...image, name, text };
  const symbols = symbolsOf(image, target, own.name, besideTest ? image.shared : []);
  const binary = { image, functions: [target, ...image.callees], symbols };
  const body = rewrite(code, own, target, binary);
  const callees: string[] = [];
  for (const callee of symbols.reached) callees.push(calleeText(callee, binary));
  const usesFloats = codeTokens(text).some((token) => /^(?:float|double)$/.test(token.text));
  const adapter = registerAdapter(own, onlyFunction(text), image.variables, usesFloats);
  const parts = [...symbols.definitions(), ...callees, body, adapter?.code ?? []].flat();
  return { code: withDeclarations(parts.join("\n")), entry: adapter?.entry ?? own.name };
}
