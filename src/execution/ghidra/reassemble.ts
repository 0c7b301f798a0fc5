import { present } from "../../base/collections.js";
import { type CFunction, readFunctions } from "../../c/functions.js";
import { codeTokens, renameIdentifiers } from "../../c/tokens.js";
import type { Decompilation, Image, PrintedFunction } from "../../corpus/item.js";
import { argumentCounts, bind, needsOf } from "./bindings.js";
import { rewriteBitCasts } from "./bit-casts.js";
import { type Counterparts, counterpartsOf } from "./counterparts.js";
import { globalDeclaration, imageDefinition, offsetInImage } from "./data.js";
import { definitionOf } from "./definitions.js";
import { edit } from "./editor.js";
import { slotsOf, withFrame } from "./frame.js";
import { instructionDefinition } from "./instructions.js";
import { rewriteDialect, withDeclarations, withGhidraSupport } from "./support.js";

/** Ghidra's types and intrinsics under names of our own, which no name of the candidate's can clash with. */
function privately(text: string): string {
  const names = codeTokens(text).filter(({ text: name }) => definitionOf(name) ?? instructionDefinition(name));
  const ghidras = names.filter(({ text: name }) => !/^(?:mf_|__)/.test(name));
  return renameIdentifiers(text, new Map(ghidras.map(({ text: name }) => [name, `mf_${name}`])));
}

/** Applies what the binary says about one function to the code that stands for it. */
function rewrite(code: string, own: CFunction, printed: PrintedFunction, image: Image): [string, Counterparts] {
  const editor = edit(code);
  const found = counterpartsOf(printed.text, editor.tokens, own);
  rewriteBitCasts(editor, found, printed.bitCasts);
  // Ghidra prints some addresses as plain numbers.
  const numbers = new Set(found.ghidra.filter(({ kind }) => kind === "number").map(({ text }) => Number(text)));
  for (const [at, { text }] of editor.tokens.entries()) {
    const offset = numbers.has(Number(text)) ? offsetInImage(image, Number(text)) : undefined;
    if (offset !== undefined) editor.replace(at, at, `((long)&mf_image + ${offset})`);
  }
  return [withFrame(rewriteDialect(editor.result()), own.name, slotsOf(printed.variables, found)), found];
}

/** Ghidra's idea of a function at a call may differ from its idea at the definition. The ABI then decides. */
function prototype(name: string, callee: PrintedFunction, caller: string): string {
  const { returnType, parameters } = present(readFunctions(privately(callee.text))[0]);
  const fits = argumentCounts(codeTokens(caller), name).every((count) => count === parameters.length);
  const list = fits ? parameters.map(({ type }) => type).join(", ") : "";
  return rewriteDialect(`${returnType === "void" ? "long" : returnType} ${name}(${list});`);
}

const bodyName = ({ address }: PrintedFunction) => `mf_function_${address.toString(16)}`;

/**
 * A candidate as a unit that stands alone: with `withGhidraSupport`'s help, and with the data, callees, frame layout
 * and bit casts of the binary that Ghidra read. Nothing of the source is used. A name that cannot be traced to the
 * binary stays undefined. `besideTest` says that the unit will be linked with the self-test, whose globals it shares.
 */
export function reassemble(code: string, target: CFunction, decompilation?: Decompilation, besideTest = true): string {
  const image = decompilation?.image;
  if (!image) return withGhidraSupport(code);
  const main: PrintedFunction = { ...image, name: decompilation.name, text: decompilation.text };
  const functions = [main, ...image.callees];
  const declarations = new Map<string, string>();
  const reached = new Set<PrintedFunction>();
  const symbolOf = (callee: PrintedFunction): string => {
    if (callee !== main) reached.add(callee);
    return callee === main ? target.name : bodyName(callee);
  };

  /** Makes `name` stand for one of Ghidra's symbols. The assembler does that, so a declaration may give any type. */
  function define(name: string, symbol: string, user: string, isDeclared: boolean): void {
    const callee = functions.find((each) => each.name === symbol);
    const global = image?.globals.find((each) => each.name === symbol);
    const place = callee ? symbolOf(callee) : global && placeOf(global.address);
    if (!place) return;
    const type = callee ? prototype(name, callee, user) : globalDeclaration(name, privately(present(global).type));
    declarations.set(name, `${isDeclared ? "" : `${type}\n`}__asm__(".set ${name}, ${place}");`);
  }
  const placeOf = (at: number): string | undefined => {
    const shared = besideTest && image.shared.find(({ address, size }) => address <= at && at < address + size);
    const offset = offsetInImage(image, at);
    return shared
      ? `${shared.name} + ${at - shared.address}`
      : offset === undefined
        ? undefined
        : `mf_image + ${offset}`;
  };

  const [body, found] = rewrite(code, target, main, image);
  const symbols = [...image.globals, ...image.callees].map(({ name }) => name);
  const needs = symbols.length > 0 ? needsOf(body) : undefined;
  for (const [name, symbol] of needs ? bind(needs.names, symbols, found) : []) {
    define(name, symbol, body, needs?.declared.has(name) === true);
  }

  const bodies: string[] = [];
  const addReached = () => {
    for (const callee of [...reached].slice(bodies.length)) {
      const used = codeTokens(callee.text).filter(({ text }) => text === main.name || symbols.includes(text));
      const names = new Map(used.map(({ text }) => [text, `${bodyName(callee)}_${text}`]));
      const text = renameIdentifiers(privately(callee.text), names.set(callee.name, bodyName(callee)));
      const [rewritten] = rewrite(text, present(readFunctions(text)[0]), callee, image);
      for (const [symbol, name] of names) if (symbol !== callee.name) define(name, symbol, rewritten, false);
      bodies.push(rewritten);
    }
    if (bodies.length < reached.size) addReached();
  };
  addReached();
  const usesData = [body, ...bodies, ...declarations.values()].some((text) => text.includes("mf_image"));
  const functionAt = (address: number) => {
    const callee = functions.find((each) => each.address === address);
    return callee && symbolOf(callee);
  };
  const data = usesData && image.blocks.length > 0 ? [imageDefinition(image, functionAt)] : [];
  addReached();
  return withDeclarations([...data, ...declarations.values(), ...bodies, body].join("\n"));
}
