import { AT, TAG } from "./codes.js";
import { type DebugEntry, type DebugInfo, has, numberOf, originOf, referenceOf, rootOf, textOf } from "./entries.js";
import { type AddressRange, codeOf } from "./lists.js";

/** One compiled copy of a function. */
export interface DebugFunction {
  name: string;
  address: number;
  /** The size of its machine code. */
  bytes: number;
  isC: boolean;
  /** The entry of this copy. `originOf` gives the entry of its declaration. */
  code: DebugEntry;
}

/** C89, C, C99, C11, C17 and C23. */
const C_LANGUAGES = [0x01, 0x02, 0x0c, 0x1d, 0x2c, 0x3e];

/** Every function that has code of its own, by address. One that was inlined everywhere has none. */
export function readDebugFunctions(info: DebugInfo): DebugFunction[] {
  const functions = [...info.byOffset.values()].flatMap((code) => {
    const ranges = code.tag === TAG.function ? codeOf(code) : [];
    if (!ranges[0]) return [];
    const origin = originOf(code);
    const name = textOf(referenceOf(origin, AT.specification) ?? origin, AT.name);
    // Link-time optimisation mixes languages in one unit, and a unit that dwz made may name none.
    const language = numberOf(rootOf(origin.unit), AT.language) ?? numberOf(rootOf(code.unit), AT.language) ?? 0;
    const bytes = ranges.reduce((sum, { from, to }) => sum + to - from, 0);
    return name ? { name, address: ranges[0].from, bytes, isC: C_LANGUAGES.includes(language), code } : [];
  });
  return functions.sort((a, b) => a.address - b.address);
}

/** The parts of a function's or a block's code that came from other functions, which the compiler inlined. */
export function inlinedCodeOf(scope: DebugEntry): AddressRange[] {
  return scope.children.flatMap((child) => (child.tag === TAG.inlinedCall ? codeOf(child) : inlinedCodeOf(child)));
}

/** How the compiler describes itself. gcc adds its flags. */
export const producerOf = ({ code }: DebugFunction): string => textOf(rootOf(code.unit), AT.producer) ?? "";

/**
 * The -O flag with which a function was compiled, without its dash. clang records no flags by default. It does
 * describe calls only when it optimises, which tells `O0` from `optimised`.
 */
export function optimisationOf(fn: DebugFunction): string {
  const flag = producerOf(fn)
    .match(/(?<=\s-)O(?:\d+|[sgz]|fast)?(?=\s|$)/g)
    ?.at(-1);
  // Compilers read any number above 3 as 3.
  if (flag) return flag === "O" ? "O1" : flag.replace(/\d+/, (number) => String(Math.min(Number(number), 3)));
  const { code } = fn;
  if (producerOf(fn).startsWith("GNU")) return /\s-/.test(producerOf(fn)) ? "O0" : "unknown";
  return has(code, AT.allCallsDescribed) || has(code, AT.gnuAllCallsDescribed) ? "optimised" : "O0";
}
