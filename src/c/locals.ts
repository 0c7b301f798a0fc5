/** Finds the declarations in a function's body, in C or C++. */
import { present } from "../base/collections.js";
import { closingAngle, closingBracket, depthChange, splitAt } from "./brackets.js";
import { ANNOTATION, CONVENTIONS, isName, readDeclaration, TYPE_OPERATORS, type Variable } from "./declarations.js";
import { type Token, TYPE_KEYWORDS, words } from "./tokens.js";

/** Words other than C's type keywords that open a declaration. */
const OPENERS = new Set([
  ...TYPE_OPERATORS,
  ...words("_Alignas alignas __attribute__ class constexpr thread_local typename"),
]);
/** C++ words that stand where a type would, as in `delete p;`. */
const NOT_TYPES = words("delete throw new using namespace co_await co_return co_yield");

const MACRO = /[A-Z]{2}_|_[A-Z]{2}|^[A-Z]{3,}$/;

/** What can follow the first name of a declaration, in each place where one can begin. */
const AFTER_NAME = {
  statement: words("; , = [ { ("),
  for: words("; , = [ { ( :"),
  condition: words("; = {"),
  catch: words(")"),
};
type DeclarationPlace = keyof typeof AFTER_NAME;

/** The index after a type's name, such as `size_t` or `std::map<int, int>::iterator`. */
function endOfTypeName(tokens: readonly Token[], from: number): number {
  let at = tokens[from]?.text === "::" ? from + 1 : from;
  for (; ; at += 2) {
    if (tokens[at + 1]?.text === "<") at = closingAngle(tokens, at + 1);
    if (tokens[at + 1]?.text !== "::") return tokens[at]?.text === "<" ? at : at + 1;
  }
}

/** Whether the semicolon before `at` is the first of a `for`, so that `i < n && j > k;` there declares no `k`. */
function isLoopCondition(tokens: readonly Token[], at: number): boolean {
  if (tokens[at - 1]?.text !== ";") return false;
  let before = at - 2;
  while (before > 0 && tokens[before]?.text !== "for" && !endsStatement(tokens[before]?.text)) before--;
  return tokens[before]?.text === "for";
}

/** Whether a declaration begins at `at`. `a * b;` is one: as an expression it would do nothing. */
function beginsDeclaration(tokens: readonly Token[], at: number, place: DeclarationPlace): boolean {
  const first = present(tokens[at]);
  // `if (unsigned(n) < size)` begins with a cast.
  if (TYPE_KEYWORDS.has(first.text)) return place !== "condition" || tokens[at + 1]?.text !== "(";
  if (OPENERS.has(first.text)) return true;
  if (first.kind !== "identifier" && first.text !== "::") return false;
  let next = endOfTypeName(tokens, at);
  let inside = next + 1;
  while (CONVENTIONS.has(tokens[inside]?.text ?? "")) inside++;
  const parenthesised = tokens[next]?.text === "(" && tokens[inside]?.text === "*";
  if (parenthesised) next = inside;
  // A second word of the type is a macro, as in `code FAR *next;`.
  if (tokens[next]?.kind === "identifier" && /^[A-Z_]+$/.test(tokens[next]?.text ?? "") && !isName(tokens, next))
    next++;
  while (tokens[next]?.text === "*" || TYPE_KEYWORDS.has(tokens[next]?.text ?? "")) next++;
  const isReference = tokens[next]?.text === "&" || tokens[next]?.text === "&&";
  if (isReference) next++;
  if (tokens[next]?.kind !== "identifier" || NOT_TYPES.has(first.text) || isLoopCondition(tokens, at)) return false;
  const after = tokens[next + 1]?.text ?? "";
  if (parenthesised) return place !== "condition" && after === ")" && /^[[(]$/.test(tokens[next + 2]?.text ?? "");
  // `ok && f(x);` and `ok && a[i]++;` do something.
  if (isReference && /^[;,[(]$/.test(after)) return false;
  // A call may follow a macro that needs no semicolon, as in `BEGIN_CRITICAL close(fd);`.
  if (after === "(" && next === at + 1 && MACRO.test(first.text)) return false;
  return AFTER_NAME[place].has(after) || ANNOTATION.test(after);
}

/** A declaration inside a body. `from` and `to` index its first token and the `;` or `)` that ends it. */
export interface LocalDeclaration {
  from: number;
  to: number;
  /** Less initialisers and the semicolon. */
  tokens: Token[];
  variables: Variable[];
}

/** Whether the parenthesis at `open` gives a C++ variable its value, as in `string s(n, 'x');`, and is no prototype's. */
function opensArguments(tokens: readonly Token[], open: number): boolean {
  const [type, name] = [tokens[open - 2], tokens[open - 1]];
  if (name?.kind !== "identifier" || ANNOTATION.test(name.text) || name.text.startsWith("__")) return false;
  const close = closingBracket(tokens, open);
  if (!/^[;,]$/.test(tokens[close + 1]?.text ?? "")) return false;
  // `(a)` and `(a * b)` may be parameters or arguments. After a type of C's, C's reading holds.
  const isC = type?.kind === "keyword" || type?.text === "*" || /_t$/.test(type?.text ?? "");
  const isParameter = (part: readonly Token[]): boolean => {
    const [first, second] = part.map(({ text }) => text);
    if (TYPE_KEYWORDS.has(first ?? "")) return second !== "(";
    if (part[0]?.kind !== "identifier" || NOT_TYPES.has(first ?? "")) return false;
    return part.at(-1)?.text === "*" || part[1]?.kind === "identifier" || (isC && (second ?? "*") === "*");
  };
  return close > open + 1 && !splitAt(tokens.slice(open + 1, close), ",").some(isParameter);
}

/** Reads up to the semicolon, leaving out initialisers and the members of a struct. */
function readStatement(tokens: readonly Token[], from: number): LocalDeclaration {
  const kept: Token[] = [];
  let [to, depth, braces, initialiser] = [from, 0, 0, false];
  for (let token = tokens[to]; token; token = tokens[++to]) {
    if (depth === 0 && !initialiser && token.text === "(" && opensArguments(tokens, to)) initialiser = true;
    // The comma of `= pair<A, B>()` does not end the value.
    if (depth === 0 && initialiser && token.text === "<") to = closingAngle(tokens, to);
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

const PLACE_AFTER = new Map<string | undefined, DeclarationPlace>([
  ["for", "for"],
  ["if", "condition"],
  ["while", "condition"],
  ["switch", "condition"],
  ["catch", "catch"],
]);

/** The place that begins at `at`, if a declaration can stand there. */
function placeAt(tokens: readonly Token[], at: number): DeclarationPlace | undefined {
  const before = present(tokens[at - 1]).text;
  if (before === "(") return PLACE_AFTER.get(tokens[at - 2]?.text);
  if (!endsStatement(before)) return undefined;
  if (before !== ":") return "statement";
  let label = at - 2;
  while (tokens[label - 1]?.text === "::") label -= 2;
  const beforeLabel = tokens[label - 1]?.text;
  return beforeLabel === "case" || endsStatement(beforeLabel) ? "statement" : undefined;
}

/** Every declaration after `bodyAt`, at any depth and in the head of a `for`, `if` or `catch`, in the order of the text. */
export function localDeclarations(tokens: readonly Token[], bodyAt: number): LocalDeclaration[] {
  const declarations: LocalDeclaration[] = [];
  for (let at = bodyAt + 1; at < tokens.length; at++) {
    const place = placeAt(tokens, at);
    if (!place || !beginsDeclaration(tokens, at, place)) continue;
    const declaration = readStatement(tokens, at);
    if (declaration.variables.length > 0) declarations.push(declaration);
    at = declaration.to;
  }
  return declarations;
}
