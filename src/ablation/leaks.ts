import { unique } from "../base/collections.js";
import { isCallee } from "../c/expressions.js";
import { isFreeName } from "../c/tokens.js";
import { DIALECTS, recogniseDialect } from "../decompilers/dialect.js";
import { respell } from "../decompilers/spelling.js";
import type { NamedText } from "./ablation.js";
import { nameUses } from "./name-uses.js";
import { readNamedText } from "./named-text.js";

/** What an ablated text still says about its purpose. Each list is without repeats, in order of appearance. */
export interface Leaks {
  /** String literals with their quotes, and the text inside names such as `s_Hello_00102004`. */
  strings: string[];
  calls: string[];
  /** Named types other than C's own and the decompiler's generic ones, such as `FILE` or `size_t`. */
  types: string[];
  /** Any other name that the decompiler did not make up, such as `stdout`, `__dest` or a function's real name. */
  symbols: string[];
}

/** A call that the compiler adds to any function with an array, and the names that `opaque` gives. */
const UNINFORMATIVE = /^(?:__stack_chk_fail|v\d+)$/;

/** The leaks of a text whose dialect is not known, and so is recognised from it. */
export function findLeaks(text: string): Leaks {
  const dialect = DIALECTS[recogniseDialect(text)];
  return leaksIn(readNamedText(respell(text, dialect), dialect));
}

/** Assembly names only what it calls or jumps to, as in `call 1030 <strlen@plt>`. */
function assemblyLeaks({ text, dialect }: NamedText): Leaks {
  const names = new Set(text.match(/(?<=<)[A-Za-z_][\w.$]*/g));
  const calls = [...names].filter((name) => !dialect.madeUpKind(name) && !UNINFORMATIVE.test(name));
  return { strings: [], calls, types: [], symbols: [] };
}

export function leaksIn(named: NamedText): Leaks {
  if (named.dialect === DIALECTS.assembly) return assemblyLeaks(named);
  const { dialect, tokens, functions, synthetic } = named;
  const uses = nameUses(tokens, functions);
  const leaks: Leaks = { strings: [], calls: [], types: [], symbols: [] };
  for (const [at, { kind, text: name }] of tokens.entries()) {
    if (kind === "string") leaks.strings.push(name);
    if (!isFreeName(tokens, at)) continue;
    const quoted = dialect.textInName(name);
    if (quoted !== undefined) leaks.strings.push(quoted);
    else if (dialect.madeUpKind(name) || dialect.isBuiltIn(name) || UNINFORMATIVE.test(name)) continue;
    else if (uses.get(name) === "type" && !synthetic.has(at)) leaks.types.push(name);
    else if (isCallee(tokens, at) && !synthetic.has(at)) leaks.calls.push(name);
    else leaks.symbols.push(name);
  }
  return {
    strings: unique(leaks.strings),
    calls: unique(leaks.calls),
    types: unique(leaks.types),
    symbols: unique(leaks.symbols),
  };
}
