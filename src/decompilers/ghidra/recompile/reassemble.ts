import { type Editor, edit } from "../../../c/editor.js";
import type { CFunction } from "../../../c/functions.js";
import { codeTokens, renameIdentifiers } from "../../../c/tokens.js";
import type { CompilableCode, DecompiledFunction } from "../../dialect.js";
import type { Image, PrintedFunction } from "../image.js";
import { registerAdapter } from "./adapter.js";
import { bindToSymbols, undefinedNamesIn } from "./bindings.js";
import { rewriteBitCasts } from "./bit-casts.js";
import { fitArgumentCount, hasCallWithOtherCount } from "./calls.js";
import { type Counterparts, counterpartsOf } from "./counterparts.js";
import { offsetInImage } from "./data.js";
import { frameSlotsOf, withFrame } from "./frame.js";
import { rewriteSyntax, withDeclarations } from "./support.js";
import { bodyName, onlyFunction, type Symbols, symbolsOf, withPrivateNames } from "./symbols.js";

interface ImageContents {
  image: Image;
  functions: PrintedFunction[];
  symbols: Symbols;
}

/** Ghidra prints some addresses of data as plain numbers. This points them into the copy of that data. */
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
  { image, functions, symbols }: ImageContents,
): string {
  const editor = edit(code);
  const found = counterpartsOf(printed.text, editor.tokens, own);
  const others = [...image.globals, ...functions].map(({ name }) => name).filter((name) => name !== printed.name);
  const missing = undefinedNamesIn(code);
  const bound = bindToSymbols(missing, others, found);
  for (const [name, symbol] of bound) symbols.define(name, symbol, missing.declared.has(name));

  const incoming = own.parameters.map(({ name }) => name);
  for (const [name, symbol] of bound.set(own.name, printed.name)) {
    const callee = functions.find((each) => each.name === symbol);
    if (!callee || (callee !== printed && missing.declared.has(name))) continue;
    const count = onlyFunction(callee.text).parameters.length;
    const ownCount = callee === printed ? own.parameters.length : count;
    if (hasCallWithOtherCount(found.ghidra, symbol, count)) fitArgumentCount(editor, name, ownCount, incoming);
  }
  rewriteBitCasts(editor, found, printed.bitCasts);
  rewriteAddresses(editor, found, image);
  return withFrame(rewriteSyntax(editor.result()), own.name, frameSlotsOf(printed.variables, found));
}

/** Ghidra's own text of a callee, with its symbols renamed so that none clashes with a name of the candidate's. */
function calleeText(callee: PrintedFunction, contents: ImageContents): string {
  const symbols = [...contents.image.globals, ...contents.functions];
  const names = new Map(symbols.map(({ name }) => [name, `${bodyName(callee)}_${name}`]));
  const text = renameIdentifiers(withPrivateNames(callee.text), names.set(callee.name, bodyName(callee)));
  return rewrite(text, onlyFunction(text), callee, contents);
}

/**
 * Makes C of a candidate as `withGhidraSupport` does, and adds the data, callees, frame layout and bit casts of the
 * binary that Ghidra read. Nothing of the source is used, and a name that cannot be traced to the binary stays
 * undefined. `besideTest` says that the unit will be linked with the self-test, whose globals it may share.
 */
export function reassemble(
  code: string,
  own: CFunction,
  { image, name, text }: Required<DecompiledFunction>,
  besideTest: boolean,
): CompilableCode {
  const target = { ...image, name, text };
  const symbols = symbolsOf(image, target, own.name, besideTest ? image.shared : []);
  const contents = { image, functions: [target, ...image.callees], symbols };
  const body = rewrite(code, own, target, contents);
  const callees: string[] = [];
  for (const callee of symbols.reached) callees.push(calleeText(callee, contents));
  const usesFloats = codeTokens(text).some((token) => /^(?:float|double)$/.test(token.text));
  const adapter = registerAdapter(own, onlyFunction(text), image.variables, usesFloats);
  const parts = [...symbols.definitions(), ...callees, body, adapter?.code ?? []].flat();
  return { code: withDeclarations(parts.join("\n")), entry: adapter?.entry ?? own.name };
}
