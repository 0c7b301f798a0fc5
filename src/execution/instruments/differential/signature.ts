import { present } from "../../../base/collections.js";
import { readFunctions } from "../../../c/functions.js";
import { codeTokens } from "../../../c/tokens.js";
import { typedefExpander } from "../../../c/typedefs.js";

export interface ScalarType {
  /** A `character` is a plain `char`, and a pointer to one is taken for a string. */
  kind: "signed" | "unsigned" | "character" | "boolean" | "floating";
  size: number;
}

/** A scalar behind `depth` pointers. */
export interface ValueType extends ScalarType {
  depth: number;
  constant: boolean;
  /** The product of the bounds that the type spells out, as in `int [3][3]`. 1 if it has none. */
  bound: number;
}

export interface CallSignature {
  /** Null for `void`. */
  result: ValueType | null;
  parameters: (ValueType & { name: string })[];
}

/** What the driver can pass. */
const MAX_INTEGERS = 12;
const MAX_FLOATS = 8;
const MAX_BOUND = 1024;

const NAMED_SCALARS: readonly [RegExp, ScalarType][] = [
  [/^(?:bool|_Bool)$/, { kind: "boolean", size: 1 }],
  [/^char$/, { kind: "character", size: 1 }],
  [/^void$/, { kind: "unsigned", size: 1 }],
  [/^float$/, { kind: "floating", size: 4 }],
  [/^double$/, { kind: "floating", size: 8 }],
  [/^(?:size_t|uintptr_t|uintmax_t)$/, { kind: "unsigned", size: 8 }],
  [/^(?:ssize_t|ptrdiff_t|intptr_t|intmax_t)$/, { kind: "signed", size: 8 }],
  [/^enum\b/, { kind: "signed", size: 4 }],
];

function scalarOf(base: string): ScalarType | undefined {
  const named = NAMED_SCALARS.find(([form]) => form.test(base));
  if (named) return named[1];
  const kind = /^uint|unsigned/.test(base) ? "unsigned" : "signed";
  const bits = /^u?int(8|16|32|64)_t$/.exec(base)?.[1];
  if (bits) return { kind, size: Number(bits) / 8 };
  if (!/^(?:(?:(?:un)?signed|char|short|int|long) ?)+$/.test(base)) return undefined;
  return { kind, size: base.includes("char") ? 1 : base.includes("short") ? 2 : base.includes("long") ? 8 : 4 };
}

function readType(spelling: string): ValueType | undefined {
  const bounds = [...spelling.matchAll(/\[([^\]]*)\]/g)].map(([, bound]) => Number(bound) || 1);
  // A pointer to an array is passed as its first element is.
  const flat = spelling.replace(/\(\*[^()]*\)(?=\[| \[)|\[[^\]]*\]/g, "");
  const tokens = codeTokens(flat).map((token) => token.text);
  const words = tokens.filter((text) => !/^(?:\*|const|volatile|(?:__)?restrict)$/.test(text));
  const scalar = scalarOf(words.join(" "));
  const depth = tokens.filter((text) => text === "*").length + Math.min(bounds.length, 1);
  const bound = bounds.reduce((product, each) => product * each, 1);
  if (!scalar || depth > 2 || bound > MAX_BOUND) return undefined;
  return { ...scalar, depth, bound, constant: /^[^*]*\bconst\b/.test(flat) };
}

export const isFloatArgument = ({ kind, depth }: ValueType): boolean => kind === "floating" && depth === 0;

/** The target's signature, or the reason why inputs cannot be made for it. */
export function readSignature(source: string, target: string): CallSignature | { unsupported: string } {
  const definition = present(readFunctions(source).find(({ name }) => name === target));
  const expand = typedefExpander(source);
  const parameters: CallSignature["parameters"] = [];
  for (const { name, type } of definition.parameters) {
    const read = readType(expand(type));
    if (!read) return { unsupported: `the parameter ${name} has the type ${type}` };
    parameters.push({ ...read, name });
  }
  const result = definition.returnType === "void" ? null : readType(expand(definition.returnType));
  if (result === undefined) return { unsupported: `the result has the type ${definition.returnType}` };
  if (source.slice(definition.nameSpan.end, definition.body.start).includes("...")) {
    return { unsupported: "the function is variadic" };
  }
  const floats = parameters.filter(isFloatArgument).length;
  if (floats > MAX_FLOATS || parameters.length - floats > MAX_INTEGERS) {
    return { unsupported: `it has more than ${MAX_FLOATS} floating or ${MAX_INTEGERS} other parameters` };
  }
  return { result, parameters };
}
