/** Reads the variables of one declaration, in C or C++. */
import { present } from "../base/collections.js";
import { closingAngle, closingBracket, depthChange, splitAt } from "./brackets.js";
import { BOOLEAN_WORDS, type Span, type Token, TYPE_KEYWORDS, words } from "./tokens.js";

/** A declared variable. The span is that of its name. */
export interface Variable extends Span {
  /** Empty for a parameter that has only a type. */
  name: string;
  /** The declaration less its name, storage class and initialiser: `int`, `const char *`, `undefined1 [16]`. */
  type: string;
}

/** No declaration that a person or a decompiler writes comes near this, once initialisers are left out. */
const MAX_DECLARATION_TOKENS = 2048;

const STORAGE = words("auto extern inline register static _Noreturn _Thread_local __inline");

/** IDA writes these inside a function pointer's declarator. They are no part of the type. */
export const CONVENTIONS = words("__cdecl __fastcall __stdcall __thiscall __noreturn");

/** Spells a type in one way, whatever its spacing and less its storage class: `static char*` gives `char *`. */
export function spellType(tokens: readonly Token[]): string {
  return tokens
    .filter((token) => !STORAGE.has(token.text))
    .map((token) => token.text)
    .join(" ")
    .replace(/(?<=[*([]|::) | (?=[)\],]|::)|(?<=\]) (?=\[)/g, "");
}

const QUALIFIERS = words("const volatile restrict __restrict __restrict__ _Atomic");
const TAGS = words("struct union enum");
export const TYPE_OPERATORS = words("typeof __typeof__ __typeof decltype _Atomic");
/** What can stand before the name in a declarator. */
const LEADING_MARKS = words("* & && ( ...");

/** gcc's and MSVC's annotations, and the macros that projects wrap them in, such as `_GL_UNUSED`. */
export const ANNOTATION = /^(__attribute__|__declspec|_Alignas|alignas|__asm__|asm|[A-Z\d_]*(UNUSED|ATTR)[A-Z\d_]*)$/;

const isWord = ({ kind, text }: Token): boolean => kind === "identifier" || BOOLEAN_WORDS.has(text);

/** Whether the word at `at` can be the declared name. `__int64` in `unsigned __int64 *p` cannot, since one is yet to come. */
export function isName(tokens: readonly Token[], at: number): boolean {
  const { kind, text = "" } = tokens[at + 1] ?? {};
  const goesOn = text === "(" ? tokens[at + 2]?.text === "*" : LEADING_MARKS.has(text) || text === "::" || text === "<";
  const precedesWord = (kind === "identifier" || kind === "keyword") && !ANNOTATION.test(text);
  return isWord(present(tokens[at])) && !goesOn && !precedesWord;
}

/** Where the type that all the declarators share ends: before `*p` in `const struct node *p, q`. */
function endOfSpecifiers(tokens: readonly Token[]): number {
  let [at, hasType] = [0, false];
  for (let token = tokens[at]; token; token = tokens[++at]) {
    const { text } = token;
    if (tokens[at + 1]?.text === "(" && (TYPE_OPERATORS.has(text) || ANNOTATION.test(text))) {
      hasType ||= TYPE_OPERATORS.has(text);
      at = closingBracket(tokens, at + 1);
    } else if (text === "{" || text === "<") {
      at = text === "{" ? closingBracket(tokens, at) : closingAngle(tokens, at);
      hasType = true;
    } else if (TAGS.has(text) || text === "::" || (text === "class" && tokens[at + 1]?.kind === "identifier"))
      hasType = false;
    else if ((hasType && isName(tokens, at)) || !(isWord(token) || TYPE_KEYWORDS.has(text))) break;
    else hasType ||= text === "auto" || !(QUALIFIERS.has(text) || STORAGE.has(text));
  }
  return at;
}

/** The variable of a declarator such as `*p`, `a[4]` or `(*f)(int)`. A function's declarator has none. */
function readDeclarator(tokens: readonly Token[], specifiers: readonly Token[]): Variable[] {
  const at = tokens.findIndex(
    (token, index) =>
      isName(tokens, index) || !(isWord(token) || LEADING_MARKS.has(token.text) || QUALIFIERS.has(token.text)),
  );
  const name = tokens[at];
  if (name?.text === "[" && specifiers.some(({ text }) => text === "auto")) {
    // A structured binding: `auto [key, value]`.
    const bound = tokens.slice(at, closingBracket(tokens, at)).filter(isWord);
    return bound.map(({ text, start, end }) => ({ name: text, type: "auto", start, end }));
  }
  let around = 1;
  while (tokens[at - around]?.text === "(" && tokens[at + around]?.text === ")") around++;
  if (!name || !isWord(name) || QUALIFIERS.has(name.text) || tokens[at + around]?.text === "(") return [];
  // Only brackets continue a declarator. An annotation or a bit-field's width does not.
  let end = at + 1;
  for (let token = tokens[end]; token && token.text !== "{" && depthChange(token) !== 0; token = tokens[++end]) {
    if (depthChange(token) > 0) end = closingBracket(tokens, end);
  }
  const type = spellType([...specifiers, ...tokens.slice(0, at), ...tokens.slice(at + 1, end)]);
  return [{ name: name.text, type, start: name.start, end: name.end }];
}

/** The variables of one declaration, given without initialisers or semicolon. */
export function readDeclaration(all: readonly Token[]): Variable[] {
  const tokens = all.filter(({ text }) => !CONVENTIONS.has(text) && text !== "__extension__");
  if (tokens.length > MAX_DECLARATION_TOKENS || tokens.some(({ text }) => text === "typedef")) return [];
  const specifiers = tokens.slice(0, endOfSpecifiers(tokens));
  if (specifiers.length === 0) return [];
  return splitAt(tokens.slice(specifiers.length), ",").flatMap((part) => readDeclarator(part, specifiers));
}
