/**
 * Whether `-fwrapv` can change what code does. Without optimisation, signed arithmetic wraps with or without it, unless
 * gcc simplifies an expression on the assumption that it does not: `n + 1 < n` becomes 0, and `n * 2 / 2` becomes `n`.
 */

import { unique } from "../base/collections.js";
import { depthChange } from "./brackets.js";
import { OWN_PARENTHESES } from "./casts.js";
import { endsOperand } from "./expressions.js";
import { codeTokens, type Token, words } from "./tokens.js";

const SEPARATORS = words("; , = += -= && || { }");
const ABSOLUTE = /^(?:__builtin_)?l{0,2}abs$/;
/** Orderings, divisions, shifts and wide types. What these give depends on more than an operand's low 32 bits. */
const NEEDS_WHOLE_VALUE = /^(?:[<>]=?|[/%*]=|[/%]|>>=?|<<|long|\w+_t)$/;
/** A wide or large number, or a name in capitals, which may stand for one. gcc takes `n + 1 == INT_MIN` to be false. */
const MAY_BE_LARGE = /^(?:\d\w*[lL][uU]?|\d\w{5,}|[A-Z][A-Z\d_]+)$/;
/** Behind these, an expression may be more than it seems: a macro, a call of one, or an enum's constant. */
const HIDES_EXPRESSIONS = /#\s*define|\b[A-Z][A-Z\d_]+\s*\(|\benum\b/;

/** The indexes of an expression's tokens. Its subscripts and the arguments of its calls are expressions of their own. */
interface FlatExpression {
  places: number[];
  isSubscript: boolean;
}

function flatExpressions(tokens: readonly Token[]): FlatExpression[] {
  const all: FlatExpression[] = [];
  const begin = (isSubscript: boolean): FlatExpression => {
    const expression = { places: [], isSubscript };
    all.push(expression);
    return expression;
  };
  let current = begin(false);
  /** For each open bracket, the expression around it. Parentheses that only group keep that expression going. */
  const around: FlatExpression[] = [];
  for (const [at, token] of tokens.entries()) {
    const { kind, text: before = "" } = tokens[at - 1] ?? {};
    if (SEPARATORS.has(token.text)) {
      if (around.at(-1) !== current) current = begin(current.isSubscript);
    } else if (depthChange(token) > 0) {
      around.push(current);
      const isCall = (kind === "identifier" && !ABSOLUTE.test(before)) || OWN_PARENTHESES.has(before);
      if (token.text === "[" || isCall) current = begin(token.text === "[");
    } else if (depthChange(token) < 0) current = around.pop() ?? current;
    else current.places.push(at);
  }
  return all;
}

function mayBeSimplified({ places, isSubscript }: FlatExpression, tokens: readonly Token[]): boolean {
  const textAt = (at: number): string => tokens[at]?.text ?? "";
  // `(n) * 2` has the shape of a cast.
  const isBinary = (at: number): boolean =>
    endsOperand(tokens, at - 1) || (textAt(at - 1) === ")" && tokens[at - 2]?.kind === "identifier");
  const isProduct = (at: number): boolean => textAt(at) === "*" && isBinary(at);
  const isSum = (at: number): boolean =>
    (textAt(at) === "+" || textAt(at) === "-") && (isBinary(at) || tokens[at + 1]?.kind !== "number");
  const texts = places.map(textAt);
  if (texts.some((text) => ABSOLUTE.test(text))) return true;
  if (!places.some((at) => isSum(at) || isProduct(at))) return false;
  if (texts.some((text) => NEEDS_WHOLE_VALUE.test(text) || MAY_BE_LARGE.test(text))) return true;
  // An address or a size that overflows is wrong either way.
  if (isSubscript || texts.includes("sizeof")) return false;
  // gcc takes `n * 2` to be zero only where `n` is, and `n + n` is such a product too.
  const names = places.filter((at) => tokens[at]?.kind === "identifier").map(textAt);
  return places.some(isProduct) || unique(names).length < names.length;
}

/** Of code that is compiled after `headers`. True in case of doubt. */
export function mayDependOnWrapping(code: string, headers = ""): boolean {
  if (HIDES_EXPRESSIONS.test(headers + code)) return true;
  const tokens = codeTokens(code);
  return flatExpressions(tokens).some((expression) => mayBeSimplified(expression, tokens));
}
