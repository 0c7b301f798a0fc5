import { present } from "../base/collections.js";
import { closingBracket, depthChange, splitAt } from "./brackets.js";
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
const CONVENTIONS = words("__cdecl __fastcall __stdcall __thiscall __noreturn");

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
const TYPE_OPERATORS = words("typeof __typeof__ __typeof decltype _Atomic");
/** What can stand before the name in a declarator. */
const LEADING_MARKS = words("* & && (");

/** gcc's and MSVC's annotations, and the macros that projects wrap them in, such as `_GL_UNUSED`. */
const ANNOTATION = /^(__attribute__|__declspec|_Alignas|alignas|__asm__|asm|[A-Z\d_]*(UNUSED|ATTR)[A-Z\d_]*)$/;

const isWord = ({ kind, text }: Token): boolean => kind === "identifier" || BOOLEAN_WORDS.has(text);

/** Whether the word at `at` can be the declared name. `__int64` in `unsigned __int64 *p` cannot, since one is yet to come. */
function isName(tokens: readonly Token[], at: number): boolean {
  const { kind, text = "" } = tokens[at + 1] ?? {};
  const goesOn = text === "(" ? tokens[at + 2]?.text === "*" : LEADING_MARKS.has(text) || text === "::" || text === "<";
  const precedesWord = (kind === "identifier" || kind === "keyword") && !ANNOTATION.test(text);
  return isWord(present(tokens[at])) && !goesOn && !precedesWord;
}

/** The index of the `>` that closes a C++ template's arguments. */
function closingAngle(tokens: readonly Token[], open: number): number {
  let [at, depth] = [open, 1];
  while (depth > 0 && ++at < tokens.length) {
    const { text } = present(tokens[at]);
    depth += text === "<" ? 1 : text === ">" ? -1 : text === ">>" ? -2 : 0;
  }
  return at;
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
    } else if (TAGS.has(text) || text === "::") hasType = false;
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
  let around = 1;
  while (tokens[at - around]?.text === "(" && tokens[at + around]?.text === ")") around++;
  if (!name || !isWord(name) || QUALIFIERS.has(name.text) || tokens[at + around]?.text === "(") return [];
  // Only brackets continue a declarator. An annotation or a bit-field's width does not.
  let end = at + 1;
  for (let token = tokens[end]; token && depthChange(token) !== 0; token = tokens[++end]) {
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

/** Whether a statement that begins at `at` is a declaration. `a * b;` is one: as an expression it would do nothing. */
function beginsDeclaration(tokens: readonly Token[], at: number): boolean {
  const first = present(tokens[at]);
  if (first.kind !== "identifier") return TYPE_KEYWORDS.has(first.text);
  let next = at + 1;
  let inside = next + 1;
  while (CONVENTIONS.has(tokens[inside]?.text ?? "")) inside++;
  const parenthesised = tokens[next]?.text === "(" && tokens[inside]?.text === "*";
  if (parenthesised) next = inside;
  // A second word of the type is a macro, as in `code FAR *next;`.
  if (tokens[next]?.kind === "identifier" && /^[A-Z_]+$/.test(tokens[next]?.text ?? "") && !isName(tokens, next))
    next++;
  while (tokens[next]?.text === "*" || TYPE_KEYWORDS.has(tokens[next]?.text ?? "")) next++;
  if (tokens[next]?.kind !== "identifier") return false;
  const after = tokens[next + 1]?.text ?? "";
  if (parenthesised) return after === ")" && /^[[(]$/.test(tokens[next + 2]?.text ?? "");
  return /^[;,=[]$/.test(after) || ANNOTATION.test(after);
}

/** A declaration inside a body. `from` and `to` index its first token and its semicolon. */
export interface LocalDeclaration {
  from: number;
  to: number;
  /** Less initialisers and the semicolon. */
  tokens: Token[];
  variables: Variable[];
}

/** Reads up to the semicolon, leaving out initialisers and the members of a struct. */
function readStatement(tokens: readonly Token[], from: number): LocalDeclaration {
  const kept: Token[] = [];
  let [to, depth, braces, initialiser] = [from, 0, 0, false];
  for (let token = tokens[to]; token; token = tokens[++to]) {
    depth += depthChange(token);
    if (token.text === "}") braces--;
    if (depth < 0 || (token.text === ";" && braces <= 0)) break;
    if (depth === 0 && (token.text === "=" || token.text === ",")) initialiser = token.text === "=";
    if (!initialiser && braces <= 0) kept.push(token);
    if (token.text === "{") braces++;
  }
  return { from, to, tokens: kept, variables: readDeclaration(kept) };
}

const endsStatement = (text = ""): boolean =>
  text.length === 1 && (text === ";" || text === "{" || text === "}" || text === ":");

function beginsStatement(tokens: readonly Token[], at: number): boolean {
  const before = present(tokens[at - 1]).text;
  if (!endsStatement(before)) return at > 1 && tokens[at - 2]?.kind === "keyword" && tokens[at - 2]?.text === "for";
  if (before !== ":") return true;
  const beforeLabel = tokens[at - 3]?.text;
  return beforeLabel === "case" || endsStatement(beforeLabel);
}

/** Every declaration after `bodyAt`, at any depth and in `for` headers, in the order of the text. */
export function localDeclarations(tokens: readonly Token[], bodyAt: number): LocalDeclaration[] {
  const declarations: LocalDeclaration[] = [];
  for (let at = bodyAt + 1; at < tokens.length; at++) {
    if (!beginsStatement(tokens, at) || !beginsDeclaration(tokens, at)) continue;
    const declaration = readStatement(tokens, at);
    if (declaration.variables.length > 0) declarations.push(declaration);
    at = declaration.to;
  }
  return declarations;
}
