// Decompilers print some names with characters that C does not allow. Each such name is respelled as one identifier.
import { nextToken, replaceSpans, type Span } from "../c/tokens.js";
import type { Dialect } from "./dialect.js";

/** A sticky pattern, tried where each token starts, and what to write instead. Undefined leaves the text as it is. */
export type Respelling = [RegExp, (found: RegExpExecArray) => string | undefined];

export const withUnderscores = ([name]: RegExpExecArray): string => name.replace(/\W/g, "_");

/** Symbols that come from the compiler or the linker, and so appear in every dialect. */
const SYMBOLS: Respelling[] = [
  // gcc's clones and static locals: `blend.part.0`, `blend.cold`, `count.0`.
  [
    /\w+(?:(?:\.(?:part|isra|constprop|cold|lto_priv|llvm))*\.\d+(?![\w]))+(?:\.cold)?|\w+\.cold(?=\s*\()/y,
    withUnderscores,
  ],
  // Windows' calling conventions and symbol versions: `_Blend@8`, `@Blend@8`, `stdout@@GLIBC_2.2.5`.
  [/@?\w+@(?:\d\w*|plt|@?[A-Z]+_[\d.]+)/y, withUnderscores],
  // A global that a local of the same name hides.
  [/(?<![\w>])::([A-Za-z_]\w*)(?!\w|::)/y, ([, name]) => `global_${name}`],
];

/** The text with every name spelled as a C identifier. Most texts come back as they are. */
export function respell(text: string, dialect: Dialect): string {
  // Assembly is not C, and stays as objdump printed it.
  if (dialect.conditions) return text;
  const rules = [...dialect.respellings, ...SYMBOLS];
  const edits: (Span & { text: string })[] = [];
  for (let token = nextToken(text, 0); token; ) {
    const { kind, start } = token;
    let { end } = token;
    if (kind === "comment" && dialect.dropsComment?.(token.text)) edits.push({ start, end, text: "" });
    for (const [pattern, rewrite] of kind === "number" || kind === "comment" ? [] : rules) {
      pattern.lastIndex = start;
      const found = pattern.exec(text);
      const plain = found ? rewrite(found) : undefined;
      if (plain === undefined) continue;
      end = pattern.lastIndex;
      edits.push({ start, end, text: plain });
      break;
    }
    token = nextToken(text, end);
  }
  return replaceSpans(text, edits);
}
