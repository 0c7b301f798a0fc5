import { unique } from "../base/collections.js";
import { castMask } from "../c/casts.js";
import { readFunctions } from "../c/functions.js";
import { isFreeName, tokenize } from "../c/tokens.js";
import { ghidraNameKind, isGenericType, isIntrinsic, textInName } from "../decompilers/ghidra/names.js";
import { findSynthetic } from "../decompilers/synthetic.js";

/** What an ablated text still says about its purpose. Each list is without repeats, in order of appearance. */
export interface Leaks {
  /** String literals with their quotes, and the text inside names such as `s_Hello_00102004`. */
  strings: string[];
  calls: string[];
  /** Named types other than C's own and Ghidra's generic ones, such as `FILE` or `size_t`. */
  types: string[];
  /** Any other name that Ghidra did not make up, such as `stdout`, `__dest` or a function's real name. */
  symbols: string[];
}

/** The compiler adds this call to any function with an array. */
const UNINFORMATIVE = /^(?:__stack_chk_fail|v\d+)$/;

export function findLeaks(text: string): Leaks {
  const { tokens, places } = findSynthetic(text);
  const synthetic = new Set(places);
  const inCast = castMask(tokens);
  const declaredTypes = new Set(
    readFunctions(text)
      .flatMap(({ returnType, parameters, locals }) => [
        returnType,
        ...[...parameters, ...locals].map(({ type }) => type),
      ])
      .flatMap((type) => tokenize(type).map((token) => token.text)),
  );
  const leaks: Leaks = { strings: [], calls: [], types: [], symbols: [] };
  for (const [at, { kind, text: name }] of tokens.entries()) {
    if (kind === "string") leaks.strings.push(name);
    if (!isFreeName(tokens, at)) continue;
    const quoted = textInName(name);
    if (quoted !== undefined) leaks.strings.push(quoted);
    else if (ghidraNameKind(name) || isGenericType(name) || isIntrinsic(name) || UNINFORMATIVE.test(name)) continue;
    else if (inCast[at] || declaredTypes.has(name)) leaks.types.push(name);
    else if (tokens[at + 1]?.text === "(" && !synthetic.has(at)) leaks.calls.push(name);
    else leaks.symbols.push(name);
  }
  return {
    strings: unique(leaks.strings),
    calls: unique(leaks.calls),
    types: unique(leaks.types),
    symbols: unique(leaks.symbols),
  };
}
