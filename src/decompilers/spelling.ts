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
    /\w+(?:(?:\.(?:part|isra|constprop|cold|lto_priv|llvm))*\.\d+(?![\w]))+(?:\.cold)?|\w+\.(?:cold|localalias)(?=\s*\()/y,
    withUnderscores,
  ],
  // Windows' calling conventions and symbol versions: `_Blend@8`, `@Blend@8`, `stdout@@GLIBC_2.2.5`.
  [/@?\w+@(?:\d\w*|plt|@?[A-Z]+_[\d.]+)/y, withUnderscores],
  // A static variable of a function that the text defines or calls: `parse::depth`.
  [
    /(\w+)(?:::\w+)+(?![\w:]|\s*\()/y,
    (found) => (new RegExp(`(?<![\\w:])${found[1]}\\(`).test(found.input) ? found[0].replaceAll("::", "_") : undefined),
  ],
  // A global that a local of the same name hides.
  [/(?<![\w>])::([A-Za-z_]\w*)(?!\w|::)/y, ([, name]) => `global_${name}`],
];

const ADDRESS_IN_MARGIN = /^(?:0x)?[0-9a-f]{8,16}(?: {1,2}|\t|$)/gim;

/** Text that was copied from a decompiler's window, such as Binary Ninja's, has an address before most lines. */
function withoutAddressColumn(text: string): string {
  const addresses = text.match(ADDRESS_IN_MARGIN)?.length ?? 0;
  const hasColumn = addresses > 0 && 2 * addresses > (text.match(/^.*\S/gm)?.length ?? 0);
  return hasColumn ? text.replace(ADDRESS_IN_MARGIN, "") : text;
}

/** The text with every name spelled as a C identifier, and no column of addresses. Most texts come back as they are. */
export function respell(printed: string, dialect: Dialect): string {
  // Assembly is not C, and stays as objdump printed it.
  if (dialect.conditions) return printed;
  const text = withoutAddressColumn(printed);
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
