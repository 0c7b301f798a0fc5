import { present, unique } from "../base/collections.js";
import { erase } from "./linkage.js";
import { outline, type Piece } from "./outline.js";
import { AMBIGUOUS, CLOSED_LITERAL, nestsProperly } from "./plain-code.js";
import { spell } from "./prototype.js";
import { isCode, replaceSpans, type Token, tokenize } from "./tokens.js";

/** A C++ program that means the same inside a namespace, as long as the library has none of its `names`. */
export interface PlainCpp {
  /** The standard headers that it includes before its first declaration, and those that it includes later. */
  includes: string[];
  lateIncludes: string[];
  /** The text up to the last of the later ones. */
  beforeLateIncludes: string;
  /** Without those includes. `main` gets an explicit `return 0`, since it loses the implicit one in a namespace. */
  body: string;
  names: string[];
}

const INCLUDE = /^#\s*include\s*<([a-z_]+(?:\.h)?|bits\/stdc\+\+\.h)>\s*(?:\/\/.*)?$/;
/** It takes effect again each time that it is included, so it stays where it is. */
const ASSERT_HEADER = /^(?:assert\.h|cassert)$/;
const FORBIDDEN_WORD =
  /^(?:asm|extern|inline|friend|operator|typeid|thread_local|u?8?[LU]?R|memfloor.*|_[A-Z]\w*|__(?!gcd$|builtin_[a-z]+$|int128$)\w*)$/;
/** A variable that is set before the program starts, with no code run for it. */
const SIMPLE_VARIABLE =
  /^(?:(?:static|const|constexpr|unsigned|int|long|short|char|bool|float|double) )+(\w+) (?:\[ \w* \] )*(?:= [^(,]*)?;$/;

function isHarmless(tokens: readonly Token[], at: number): boolean {
  const { kind, text } = present(tokens[at]);
  const before = tokens[at - 1];
  if (kind === "string" || kind === "character") return CLOSED_LITERAL.test(text);
  if (text === "::") return before?.kind === "identifier" || before?.text === ">" || before?.text === ">>";
  if (text === "namespace") return before?.text === "using";
  if (text === "template") return tokens[at + 2]?.text !== ">";
  return !FORBIDDEN_WORD.test(text);
}

/** The names that a piece declares. Undefined for a piece that could run at the start, or leave a symbol undefined. */
function namesOf(piece: Piece, defined: ReadonlySet<string>): string[] | undefined {
  if (piece.kind === "function") return piece.tokens[piece.nameAt - 1]?.text === "::" ? undefined : [piece.name];
  const text = spell(piece.tokens);
  if (piece.kind === "directive" || text === "using namespace std ;" || text === ";") return [];
  const name =
    /^(?:struct|class) (\w+) \{.* \} ;$/.exec(text)?.[1] ??
    /^using (\w+) = [^{]*;$/.exec(text)?.[1] ??
    /^typedef [^{(]*[\w>*] (\w+) ;$/.exec(text)?.[1] ??
    SIMPLE_VARIABLE.exec(text)?.[1];
  const prototype = /^[^=({]* (\w+) \([^{]*\) ;$/.exec(text)?.[1];
  return name ? [name] : prototype && defined.has(prototype) ? [] : undefined;
}

/** Undefined for anything that is not surely plain. Such a program is built alone, so caution costs only time. */
export function readPlainCpp(text: string): PlainCpp | undefined {
  if (AMBIGUOUS.test(text.replaceAll("<::", ""))) return undefined;
  const all = tokenize(text);
  const code = all.filter(isCode);
  const isOpenComment = (token: Token): boolean => token.text.startsWith("/*") && !token.text.slice(2).endsWith("*/");
  if (all.some(isOpenComment) || !nestsProperly(code) || !code.every((_, at) => isHarmless(code, at))) return undefined;

  const pieces = outline(all);
  const functions = pieces.filter((piece) => piece.kind === "function");
  const defined = new Set(functions.map(({ name }) => name));
  const names = pieces.map((piece) => namesOf(piece, defined));
  const [main, ...otherMains] = functions.filter(({ name }) => name === "main");
  const endsWell = main?.tokens[0]?.text === "int" && /^[;{}]$/.test(main.tokens.at(-2)?.text ?? "");
  if (names.includes(undefined) || !main || !endsWell || otherMains.length > 0) return undefined;

  const directives = pieces.flatMap((piece) => (piece.kind === "directive" ? piece.tokens : []));
  const headerOf = (token: Token): string => INCLUDE.exec(token.text)?.[1] ?? "";
  const isKnown = (token: Token): boolean => headerOf(token) !== "" || /^#\s*undef NDEBUG\s*$/.test(token.text);
  if (directives.length < all.filter(({ kind }) => kind === "directive").length || !directives.every(isKnown))
    return undefined;
  const moved = directives.filter((token) => headerOf(token) !== "" && !ASSERT_HEADER.test(headerOf(token)));
  const start = pieces.find((piece, at) => piece.kind === "function" || names[at]?.length)?.start ?? 0;
  const includes = unique(moved.filter((token) => token.start < start).map(headerOf));
  const late = moved.filter((token) => !includes.includes(headerOf(token)));
  const edits = [...erase(moved), { start: main.end - 1, end: main.end - 1, text: "return 0;" }];
  return {
    includes,
    lateIncludes: unique(late.map(headerOf)),
    beforeLateIncludes: text.slice(0, late.at(-1)?.start ?? 0),
    body: replaceSpans(
      text,
      edits.sort((a, b) => a.start - b.start),
    ),
    names: unique(names.flatMap((own) => own ?? [])).filter((name) => name !== "main"),
  };
}
