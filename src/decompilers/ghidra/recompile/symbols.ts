import { present } from "../../../base/collections.js";
import { type CFunction, readFunctions } from "../../../c/functions.js";
import { codeTokens, renameIdentifiers } from "../../../c/tokens.js";
import type { Image, PrintedFunction } from "../image.js";
import { globalDeclaration, imageDefinition, offsetInImage } from "./data.js";
import { definitionOf } from "./definitions.js";
import { instructionDefinition } from "./instructions.js";
import { rewriteSyntax } from "./support.js";

/** Puts `mf_` before Ghidra's types and intrinsics, so that they cannot clash with a name of the candidate's. */
export function withPrivateNames(text: string): string {
  const names = codeTokens(text)
    .map((token) => token.text)
    .filter((name) => !/^(?:mf_|__)/.test(name) && (definitionOf(name) ?? instructionDefinition(name)));
  return renameIdentifiers(text, new Map(names.map((name) => [name, `mf_${name}`])));
}

export const onlyFunction = (text: string): CFunction => present(readFunctions(text)[0], "a function");

export const bodyName = ({ address }: PrintedFunction): string => `mf_function_${address.toString(16)}`;

/** A callee's prototype. `void` becomes `long`, because Ghidra's calls may use a void function's result. */
function prototype(name: string, { text }: PrintedFunction): string {
  const { returnType, parameters } = onlyFunction(withPrivateNames(text));
  const types = parameters.map(({ type }) => type).join(", ");
  return rewriteSyntax(`${returnType === "void" ? "long" : returnType} ${name}(${types});`);
}

/** The functions and data of a binary, as they become part of one unit. */
export interface Symbols {
  /** Makes `name` an assembler alias of one of Ghidra's symbols, so that the unit may declare it with any type. */
  define(name: string, symbol: string, isDeclared: boolean): void;
  /** The callees that were defined or that the data points to. Defining a callee's own symbols may add more. */
  reached: ReadonlySet<PrintedFunction>;
  /** The data, and the declarations so far. */
  definitions(): string[];
}

/** `entry` is the candidate's name for `target`. `shared` are the globals that the self-test's unit holds. */
export function symbolsOf(image: Image, target: PrintedFunction, entry: string, shared: Image["shared"]): Symbols {
  const functions = [target, ...image.callees];
  const reached = new Set<PrintedFunction>();
  const reach = (callee: PrintedFunction | undefined): string | undefined => {
    if (callee && callee !== target) reached.add(callee);
    return callee === target ? entry : callee && bodyName(callee);
  };
  const placeOf = (at: number): string | undefined => {
    const global = shared.find(({ address, size }) => address <= at && at < address + size);
    const offset = offsetInImage(image, at);
    return global ? `${global.name} + ${at - global.address}` : offset === undefined ? offset : `mf_image + ${offset}`;
  };
  const functionAt = (address: number): string | undefined => reach(functions.find((each) => each.address === address));
  const lines = image.blocks.length > 0 ? [imageDefinition(image, functionAt)] : [];
  return {
    reached,
    definitions: () => lines,
    define(name, symbol, isDeclared) {
      const callee = functions.find((each) => each.name === symbol);
      const global = image.globals.find((each) => each.name === symbol);
      const place = reach(callee) ?? (global && placeOf(global.address));
      if (!place) return;
      if (!isDeclared)
        lines.push(callee ? prototype(name, callee) : globalDeclaration(name, withPrivateNames(present(global).type)));
      lines.push(`__asm__(".set ${name}, ${place}");`);
    },
  };
}
