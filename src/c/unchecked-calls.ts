/** Calls that may pass too few arguments without the compiler's knowing. The callee then reads a leftover register. */
import { groupBy, present } from "../base/collections.js";
import { closingBracket, openingBracket } from "./brackets.js";
import { endsOperand, isCallee } from "./expressions.js";
import type { Replacement } from "./linkage.js";
import { type Definition, functionsByName, type Piece } from "./outline.js";
import { spell } from "./prototype.js";
import { replaceSpans, type Token, TYPE_KEYWORDS } from "./tokens.js";

const unset = (type: string): string => `({ ${type} mf_unset; mf_unset; })`;

/**
 * Enough to fill every argument register, of integers and of floats. The last takes no register. It keeps the list from
 * compiling as a comma expression, should the parentheses not be a call's after all.
 */
const UNSET_ARGUMENTS = [...Array(6).fill("long"), ...Array(8).fill("double"), "struct {}"].map(unset).join(", ");

/** A call, or a declaration of a function. */
interface ArgumentList {
  /** A name, or an expression such as `( * handler )`. */
  callee: string;
  isDeclaration: boolean;
  /** From the opening parenthesis to the closing one. */
  tokens: Token[];
}

const startOf = ({ tokens }: ArgumentList): number => present(tokens[0]).start;

/** Whether the parenthesis at `open` starts the parameters of a pointer to a function, as in `int (*compare)(int)`. */
function opensPointerType(tokens: readonly Token[], open: number): boolean {
  if (tokens[open]?.text !== "(" || tokens[open - 1]?.text !== ")") return false;
  const start = openingBracket(tokens, open - 1);
  let before = start - 1;
  while (tokens[before]?.text === "*") before--;
  const { kind, text = "" } = tokens[before] ?? {};
  // `count * (*f)(x)` is a call, so a name before a star is a type only if no expression follows.
  const hasNoName = tokens[open - 2]?.text === "*";
  const followsType = TYPE_KEYWORDS.has(text) || (kind === "identifier" && (before === start - 1 || hasNoName));
  return followsType && [tokens[start + 1]?.text, tokens[start + 2]?.text].includes("*");
}

/** Whether the parenthesis at `open` starts the parameters of `typedef int Compare(int);`. */
const opensFunctionAlias = (tokens: readonly Token[], open: number): boolean =>
  tokens[0]?.text === "typedef" && isCallee(tokens, open - 1) && closingBracket(tokens, open) === tokens.length - 2;

/** What is called by the parenthesis at `open`, if anything is. */
function calleeBefore(tokens: readonly Token[], open: number): string | undefined {
  const last = tokens[open - 1];
  if (last?.kind === "identifier")
    return opensPointerType(tokens, closingBracket(tokens, open) + 1) ? undefined : last.text;
  if (last?.text === "]") return last.text;
  // `(f)(x)` may as well be a cast, and its text then does not compile.
  const inner = last?.text === ")" && tokens[open - 3]?.text === "(" ? tokens[open - 2] : undefined;
  if (inner?.kind === "identifier" && !/^(if|while|switch)$/.test(tokens[open - 4]?.text ?? "")) return inner.text;
  const isCall = last?.text === ")" && endsOperand(tokens, open - 1) && !opensPointerType(tokens, open);
  return isCall ? spell(tokens.slice(openingBracket(tokens, open - 1), open)) : undefined;
}

const listAt = (tokens: readonly Token[], open: number): Token[] =>
  tokens.slice(open, closingBracket(tokens, open) + 1);

function argumentListsIn(piece: Piece): ArgumentList[] {
  const { tokens } = piece;
  const lists: ArgumentList[] = [];
  let isDeclaration = piece.kind !== "function";
  for (let at = piece.kind === "function" ? piece.bodyAt : 0; at < tokens.length; at++) {
    const text = tokens[at]?.text;
    if (text === ";" || text === "{" || text === "}") isDeclaration = TYPE_KEYWORDS.has(tokens[at + 1]?.text ?? "");
    else if (text === "=" || text === "[") isDeclaration = false;
    const callee = text === "(" ? calleeBefore(tokens, at) : undefined;
    if (callee) lists.push({ callee, isDeclaration, tokens: listAt(tokens, at) });
  }
  return lists;
}

/** Whether a definition's head fixes the number of arguments, as neither `f(a, b) int a, b;` nor `f(int n, ...)` does. */
const fixesArguments = ({ parameters }: Definition): boolean =>
  parameters.every(([first, second]) => second !== undefined || first?.kind === "keyword");

/** Makes a declaration accept further arguments, and a call pass them. */
function extension({ tokens, isDeclaration }: Omit<ArgumentList, "callee">): Replacement {
  const [open, close] = [tokens[0]?.end ?? 0, tokens.at(-1)?.start ?? 0];
  if (tokens.at(-2)?.text === "...") return { start: close, end: close, text: "" };
  const isEmpty = tokens.length === 2 || spell(tokens) === "( void )";
  if (isEmpty) return { start: open, end: close, text: isDeclaration ? "" : UNSET_ARGUMENTS };
  return { start: close, end: close, text: `, ${isDeclaration ? "..." : UNSET_ARGUMENTS}` };
}

/**
 * One text for each function that `code` may call with too few arguments. In it, those calls also pass unset variables,
 * which a callee that has enough ignores. Such a text does not compile if there is a prototype after all.
 * `pieces` are the code's outline. `hasPrototype` says whether a name that the code does not declare surely has one from a header.
 */
export function withUnsetArguments(
  code: string,
  pieces: readonly Piece[],
  hasPrototype: (name: string) => boolean,
): string[] {
  const macros = new Set(Array.from(code.matchAll(/^\s*#\s*define\s+(\w+)/gm), ([, name]) => name));
  const definitions = functionsByName(pieces);

  function mayLackArguments(callee: string, lists: readonly ArgumentList[]): boolean {
    const definition = definitions.get(callee);
    const first = present(lists[0]);
    if (macros.has(callee) || lists.every(({ isDeclaration }) => isDeclaration)) return false;
    if (definition) {
      const isKnownInTime = first.isDeclaration ? first.tokens.length > 2 : definition.start < startOf(first);
      return !isKnownInTime || !fixesArguments(definition);
    }
    // The code's own declaration of a library function may have too few parameters.
    return first.isDeclaration || /(printf|scanf)$/.test(callee) || !hasPrototype(callee);
  }

  // A pointer to a function may have too few parameters as well.
  const pointerTypes = (): Omit<ArgumentList, "callee">[] =>
    pieces.flatMap(({ tokens }) =>
      tokens.flatMap((_, at) =>
        opensPointerType(tokens, at) || opensFunctionAlias(tokens, at)
          ? { tokens: listAt(tokens, at), isDeclaration: true }
          : [],
      ),
    );

  return [...groupBy(pieces.flatMap(argumentListsIn), ({ callee }) => callee)]
    .filter(([callee, lists]) => mayLackArguments(callee, lists))
    .map(([callee, lists]) => {
      // A function that the code defines keeps its declarations, which must agree with the definition.
      const own = lists.filter(({ isDeclaration }) => !isDeclaration || !definitions.has(callee));
      const edits = [...own, ...(hasPrototype(callee) ? [] : pointerTypes())].map(extension);
      return replaceSpans(
        code,
        edits.sort((a, b) => a.start - b.start),
      );
    });
}
