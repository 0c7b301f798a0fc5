import type { Dialect, MadeUpKind } from "./dialect.js";

/** What stands before a function's name in the name of a stub that only jumps to it, or of its entry among the imports. */
export const THUNK_PREFIX = "(?:(?:thunk|j|__imp)_+)+";

/** What LLM4Decompile's test sets and our imports call a target, with its thunks and the clones that gcc makes of it. */
export const NEUTRAL_TARGET = `(?:${THUNK_PREFIX})?func\\d+(?:_\\w+)?`;

/**
 * The naming half of a dialect, from the regular expressions of each kind of made-up name. The first kind that fits
 * counts. Any name may end in a number such as `_1`, by which decompilers settle a clash.
 */
export function namedBy(forms: Partial<Record<MadeUpKind, string[]>>): Pick<Dialect, "madeUpKind" | "prefixOf"> {
  const kinds = Object.entries(forms).map(([kind, patterns]) => ({
    kind: kind as MadeUpKind,
    form: new RegExp(`^(?:${patterns.join("|")})(?:_\\d+)?$`),
  }));
  const madeUpKind = (name: string): MadeUpKind | undefined => kinds.find(({ form }) => form.test(name))?.kind;
  return { madeUpKind, prefixOf: (name) => (madeUpKind(name) ? (/[A-Za-z]+/.exec(name)?.[0] ?? "") : "") };
}
