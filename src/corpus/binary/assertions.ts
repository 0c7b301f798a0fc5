// An assertion's message is a piece of source code, so it holds the very names that a refiner is asked for.
import { groupBy } from "../../base/collections.js";
import { closingBracket, splitAt } from "../../c/brackets.js";
import { wordsOfString } from "../../c/text-in-literals.js";
import type { Token } from "../../c/tokens.js";

/** What is known of the words in one function's strings. */
export interface KnownWords {
  /** Whether a string is what `__FILE__` or `__func__` gives. */
  isPlace(literal: string): boolean;
  /** The function's own variables. */
  own: readonly string[];
  /** The variables and fields of the whole project. */
  all: ReadonlySet<string>;
}

const STANDARD_ASSERTION = /^__assert(?:_fail|_perror_fail)?$/;
/** What marks a message as an assertion's, even among other words. */
const SIGN_OF_ASSERTION = /[=!<>]=|->|&&|\|\||\w [<>] \w|[Aa]ssert|ASSERT|\.[ch]:\d/;
const OPERATOR = /[!<>&*]|\w ?[[(]/;
/** Three words in a row or two at the start, a conversion, or a line's end. */
const PROSE = /\w[,:]? \w+ \w|^"\w+ \w|%[a-z]|\\n"$/;

/** Whether a string reads as a C expression, such as `!count` or `IS_OPEN (file, mode)`. */
const isExpression = (literal: string): boolean =>
  /^"[\w(!*&~].*(?<=[\w)\]'"])"$/.test(literal) && !PROSE.test(literal);

/**
 * For each call, its callee and the strings that reach each argument. An optimiser may share one call between several
 * assertions, and then their strings reach it through variables.
 */
function stringsOfCalls(tokens: readonly Token[]): { callee: string; arguments: Token[][] }[] {
  const copies = tokens.flatMap(({ text }, at) => {
    if (tokens[at + 1]?.text !== "=") return [];
    let end = at + 2;
    while (end < tokens.length && !/^[;,]$/.test(tokens[end]?.text ?? "")) end++;
    // Only a copy passes a string on, and its value is its last token, after any cast.
    const value = tokens[end - 1];
    return value?.kind === "string" || value?.kind === "identifier" ? { variable: text, value } : [];
  });
  const copiesTo = groupBy(copies, ({ variable }) => variable);
  const stringsReaching = (argument: Token[]): Token[] => {
    const reaching = new Set(argument);
    for (const { text } of reaching) for (const { value } of copiesTo.get(text) ?? []) reaching.add(value);
    return [...reaching].filter(({ kind }) => kind === "string");
  };
  return tokens.flatMap(({ kind, text: callee }, at) => {
    if (tokens[at + 1]?.text !== "(" || (kind !== "identifier" && callee !== ")")) return [];
    return {
      callee,
      arguments: splitAt(tokens.slice(at + 2, closingBracket(tokens, at + 1)), ",").map(stringsReaching),
    };
  });
}

/**
 * The strings of a function that belong to an assertion. The C library's is known by its name. A project's own is known
 * by a call that is told a place in the source, or by a string that reads as a condition on the project's variables.
 */
export function assertedStrings(tokens: readonly Token[], { isPlace, own, all }: KnownWords): Set<Token> {
  const strings = tokens.filter(({ kind }) => kind === "string");
  if (strings.length === 0) return new Set();
  const mayAssert =
    strings.some(({ text }) => isPlace(text)) || tokens.some(({ text }) => STANDARD_ASSERTION.test(text));
  const calls = mayAssert ? stringsOfCalls(tokens) : [];
  const standard = calls.flatMap((call) => (STANDARD_ASSERTION.test(call.callee) ? call.arguments.flat() : []));
  const besidePlace = new Set(
    calls.flatMap((call) => {
      const place = call.arguments.find((values) => values.some(({ text }) => isPlace(text)));
      return place ? call.arguments.filter((values) => values !== place).flat() : [];
    }),
  );
  const isCondition = (token: Token): boolean => {
    const { text } = token;
    const words = wordsOfString(text);
    if (besidePlace.has(token) && (isExpression(text) || words.some((word) => own.includes(word)))) return true;
    // Shorter strings, such as the "r" of fopen, are a variable's name by chance.
    if (text.length > 4 && own.includes(text.slice(1, -1))) return true;
    if (standard.length > 0 && words.some((word) => own.includes(word))) return true;
    const isCode = SIGN_OF_ASSERTION.test(text) || (isExpression(text) && OPERATOR.test(text));
    return isCode && words.some((word) => all.has(word));
  };
  return new Set([...standard, ...strings.filter(isCondition)]);
}
