import { present } from "../base/collections.js";
import { closingBracket, depthChange, splitAt } from "./brackets.js";
import { isCode, type Span, type Token } from "./tokens.js";

/** A function definition, found by its brackets alone. Indexes are into `tokens`. */
export interface Definition extends Span {
  kind: "function";
  name: string;
  /** From the return type to the closing brace, less comments, preprocessor lines and any brackets around the name. */
  tokens: Token[];
  nameAt: number;
  /** The tokens of each parameter. `(void)` gives none. */
  parameters: Token[][];
  bodyAt: number;
  /** False when the text ends inside the body. */
  complete: boolean;
}

/** Anything else at file level. A `scope` is one end of `namespace n { }` or `extern "C" { }`. */
export interface OtherPiece extends Span {
  kind: "declaration" | "directive" | "scope";
  tokens: Token[];
}

export type Piece = Definition | OtherPiece;

/** C++ words that are followed by a parenthesis in a header. */
const NOT_NAMES = /^(noexcept|throw|decltype|requires)$/;

/**
 * The index of the function's name in a header, or -1. It is the last `name(` among those in the fewest brackets, which
 * also finds `f` in `int (*f(int n))[3]`.
 */
function findName(header: readonly Token[]): number {
  let [found, least, depth] = [-1, Number.POSITIVE_INFINITY, 0];
  for (const [at, token] of header.entries()) {
    if (depth === 0 && token.text === "=" && header[0]?.text !== "template") return -1;
    // What follows are a constructor's initialisers.
    if (depth === 0 && token.text === ":" && header[at - 1]?.text === ")") break;
    depth += depthChange(token);
    if (token.text === "operator" && header[at + 1]?.kind === "punctuation" && depth === 0) return at;
    const called = token.kind === "identifier" && header[at + 1]?.text === "(" && header[at + 2]?.text !== "*";
    const attribute = header[at - 1]?.text === "(" || header[at - 1]?.text === ",";
    if (called && !attribute && depth <= least && !NOT_NAMES.test(token.text)) [found, least] = [at, depth];
  }
  return found;
}

/**
 * Takes the brackets around the name out of a header such as `int (f)(int n) {`. They only keep a macro of that name from
 * expanding.
 */
function unbracketName(tokens: Token[], from: number): void {
  for (let at = from; at < tokens.length && tokens[at]?.text !== "="; at++) {
    if (tokens[at]?.text !== "(") continue;
    const [name, close, next] = tokens.slice(at + 1, at + 4);
    if (at > from && name?.kind === "identifier" && close?.text === ")" && next?.text === "(")
      tokens.splice(at, 3, name);
    else at = closingBracket(tokens, at);
  }
}

function opensScope(header: readonly Token[]): boolean {
  return header[0]?.text === "namespace" || (header[0]?.text === "extern" && header.at(-1)?.kind === "string");
}

/** Whether a brace after these tokens opens the constants of an enum, or the members of a struct or union. */
const opensType = (header: readonly Token[]): boolean =>
  header.slice(-2).some(({ text }) => text === "enum" || text === "struct" || text === "union");

/** Whether the brace that ends these tokens gives a member its value, as both do in `Box(int n) : w{n}, h{n}`. */
const initialisesMember = (tokens: readonly Token[]): boolean =>
  tokens.at(-2)?.kind === "identifier" && /^(\):|[)}],)$/.test(`${tokens.at(-4)?.text}${tokens.at(-3)?.text}`);

/** Whether the brace that ends these tokens opens a parameter's default, as in `f(Options given = {})`. */
const opensDefault = (tokens: readonly Token[]): boolean =>
  tokens.at(-2)?.text === "=" && tokens.reduce((depth, token) => depth + depthChange(token), 0) > 1;

/** Whether a function is part of a C++ type or operator, so that code can use it without naming it. */
export const isMemberOrOperator = ({ name, tokens, nameAt }: Definition): boolean =>
  name === "operator" || tokens[nameAt - 1]?.text === "::" || tokens[nameAt - 1]?.text === "~";

/** Whether these tokens, up to a semicolon, are an old-style header such as `int f(a, b) int a`. */
function isOldStyleHeader(tokens: readonly Token[]): boolean {
  const nameAt = findName(tokens);
  if (nameAt < 0) return false;
  const close = closingBracket(tokens, nameAt + 1);
  const names = splitAt(tokens.slice(nameAt + 2, close), ",").map((part) => (part.length === 1 ? part[0]?.text : ""));
  // In C++, `vector<int> a(n), b(n)` declares two variables.
  const declaresMore = tokens[close + 1]?.text === ",";
  return !declaresMore && !names.includes("") && tokens.slice(close + 1).some((token) => names.includes(token.text));
}

const spanOf = (tokens: readonly Token[]): Span => ({
  start: present(tokens[0]).start,
  end: present(tokens.at(-1)).end,
});

function definitionOf(tokens: Token[], nameAt: number, bodyAt: number, complete: boolean): Definition {
  const header = tokens.slice(0, bodyAt);
  const name = present(tokens[nameAt]).text;
  // An operator's symbol stands before its list, and may itself be `()`.
  const afterSymbol = name === "operator" ? header.findIndex(({ text }, at) => at > nameAt + 1 && text === "(") : -1;
  const open = Math.max(nameAt + 1, afterSymbol);
  const list = header.slice(open + 1, closingBracket(header, open));
  const parameters = list.length === 1 && list[0]?.text === "void" ? [] : splitAt(list, ",", true);
  return { kind: "function", name, tokens, nameAt, parameters, bodyAt, complete, ...spanOf(tokens) };
}

/**
 * The file-level pieces of a text, in order. Only braces are counted, so no statement inside a body, however
 * far from C it is, can hide the function or its neighbours.
 */
export function outline(all: readonly Token[]): Piece[] {
  const pieces: Piece[] = [];
  let tokens: Token[] = [];
  let [depth, nameAt, bodyAt, oldStyle] = [0, -1, -1, false];
  /** Where the piece goes on after a type that it defines. That may be a function's result: `enum { NO, YES } f() {`. */
  let afterType = 0;
  /** For each `#if` that is open inside this piece: the depth before it, and whether it is `#if 0`. */
  const conditionals: { depth: number; isDead: boolean }[] = [];
  /** Only one branch is compiled, so the braces of all but the last live one must not count. */
  const depthAfter = (directive: string): number => {
    if (/^#\s*if/.test(directive)) conditionals.push({ depth, isDead: /^#\s*if\s+0\b/.test(directive) });
    const ends = /^#\s*endif/.test(directive);
    const open = ends ? conditionals.pop() : conditionals.at(-1);
    if (!open || !(ends ? open.isDead : /^#\s*el/.test(directive))) return depth;
    open.isDead = false;
    return open.depth;
  };
  const finish = (piece: Piece): void => {
    pieces.push(piece);
    conditionals.length = 0;
    [tokens, depth, nameAt, bodyAt, oldStyle, afterType] = [[], 0, -1, -1, false, 0];
  };
  const finishAs = (kind: OtherPiece["kind"]): void => finish({ kind, tokens, ...spanOf(tokens) });

  for (const token of all) {
    if (token.kind === "directive" && tokens.length === 0) {
      pieces.push({ kind: "directive", tokens: [token], start: token.start, end: token.end });
    }
    if (token.kind === "directive" && tokens.length > 0) depth = depthAfter(token.text);
    if (!isCode(token)) continue;
    tokens.push(token);
    if (token.text.length !== 1) continue;
    if (token.text === "{") {
      if (depth++ > 0 || bodyAt >= 0 || initialisesMember(tokens) || opensDefault(tokens)) continue;
      unbracketName(tokens, afterType);
      bodyAt = tokens.length - 1;
      const header = tokens.slice(afterType, bodyAt);
      const found = findName(header);
      if (opensScope(header)) finishAs("scope");
      else if (found >= 0) nameAt = afterType + found;
    } else if (token.text === "}") {
      if (depth === 0) finishAs("scope");
      else if (--depth > 0 || bodyAt < 0) continue;
      else if (nameAt >= 0) finish(definitionOf(tokens, nameAt, bodyAt, true));
      else if (afterType === 0 && opensType(tokens.slice(0, bodyAt))) [afterType, bodyAt] = [tokens.length, -1];
    } else if (token.text === ";" && depth === 0 && !(conditionals.length > 0 && bodyAt >= 0)) {
      oldStyle ||= bodyAt < 0 && isOldStyleHeader(tokens.slice(afterType));
      if (!oldStyle) finishAs("declaration");
    }
  }
  if (nameAt >= 0) finish({ ...definitionOf(tokens, nameAt, bodyAt, false), end: present(all.at(-1)).end });
  else if (tokens.length > 0) finishAs("declaration");
  return pieces;
}

export function definitionsIn(tokens: readonly Token[]): Definition[] {
  return outline(tokens).filter((piece) => piece.kind === "function");
}

/** The functions among some pieces. Of several with one name, the last counts. */
export const functionsByName = (pieces: readonly Piece[]): Map<string, Definition> =>
  new Map(pieces.flatMap((piece) => (piece.kind === "function" ? [[piece.name, piece]] : [])));
