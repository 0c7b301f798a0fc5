/**
 * What a text computes with, by value and not by spelling: its constants, the words of its strings, and its operators.
 * `0x61` and `'a'` are one term, and so are `a < b`, `b > a` and `!(a >= b)`.
 */
import { groupBy, unique } from "../base/collections.js";
import { castMask } from "./casts.js";
import { endsOperand } from "./expressions.js";
import { numberOf } from "./literals.js";
import { codeTokens, isCode, type Token } from "./tokens.js";

export interface Term {
  /** An `offset` is a number in an address, such as the 4 of `*(int *)(p + i * 4)` or of `p[4]`. */
  kind: "number" | "offset" | "word" | "operator";
  /** A number without its sign, a word in lower case, an arithmetic operator, `order` or `equality`. */
  value: number | string;
  /** What other code may write in its place: 20 for the 21 of `x < 21`, or 8 for the 3 of `x << 3`. */
  alias?: number;
  token: Token;
  /** The index of `token` among the code tokens. */
  at: number;
}

/** From the tightest binding to the loosest. */
const PRECEDENCE = ["* / %", "+ -", "<< >>", "< <= > >=", "== !=", "&", "^", "|"].map((level) => level.split(" "));
const LOOSENESS = new Map(PRECEDENCE.flatMap((level, rank) => level.map((text) => [text, rank])));
const looseness = (text: string): number => LOOSENESS.get(text) ?? PRECEDENCE.length;

/** An operator of `PRECEDENCE`, or an assignment that applies one. */
const OPERATOR = /^(?:(?:[-+*/%&|^]|<<|>>)=?|[<>]=?|[=!]=)$/;

/** A word of a string. The first two alternatives pass over escapes and the conversions of printf. */
export const STRING_WORD = /\\(?:x[\da-fA-F]+|.)|%[^a-zA-Z% ]*[hlLqjzt]*.?|([A-Za-z]{3,})/g;

const isLiteral = (token?: Token): boolean => token?.kind === "number" || token?.kind === "character";

/** A name in capitals is taken for a macro, which stands where the decompiler has a number. */
const isConstant = (token?: Token): boolean => isLiteral(token) || /^[A-Z][A-Z_]+$/.test(token?.text ?? "");

/** The size of a literal. `0xffffffff` is a decompiler's way to write -1. */
function magnitudeOf(token: Token): number | undefined {
  const negative = /^0x(?:f{8})?(f{4}[\da-f]{4})[ul]*$/i.exec(token.text)?.[1];
  const value = negative ? 2 ** 32 - Number.parseInt(negative, 16) : numberOf([token]);
  // A float is printed with more digits than its source had.
  return value === undefined || Number.isInteger(value) ? value : Number(value.toPrecision(6));
}

/** The tokens with casts left out, so that an operator's neighbours are its operands. */
interface Bare {
  token: Token;
  at: number;
  /** What the brackets directly around it hold, if they are those of `*(p + 4)` or of `p[4]`. */
  within?: "address" | "subscript";
  /** Whether it is an operator between two operands. */
  isBinary: boolean;
}

/** Whether the `*` at `at` is part of a declaration such as `size_t *p`, where a product could not stand. */
function declaresPointer(tokens: readonly Token[], at: number): boolean {
  const opensFor = tokens[at - 2]?.text === "(" && tokens[at - 3]?.text === "for";
  const afterType = /^(?:[;{}]|const|struct|union|enum|unsigned|static)$/.test(tokens[at - 2]?.text ?? "");
  return (tokens[at - 1]?.kind === "identifier" && (opensFor || afterType)) || tokens[at + 1]?.text === ")";
}

function withoutCasts(tokens: readonly Token[]): Bare[] {
  const inCast = castMask(tokens);
  const brackets: Bare["within"][] = [];
  const bare: Bare[] = [];
  let braces = 0;
  for (const [at, token] of tokens.entries()) {
    if (inCast[at]) continue;
    const { text } = token;
    const previous = bare.at(-1);
    braces += Number(text === "{") - Number(text === "}");
    if (text === ")" || text === "]") brackets.pop();
    const isOperator = braces > 0 && OPERATOR.test(text);
    const isBinary = isOperator && endsOperand(tokens, at - 1) && !(text === "*" && declaresPointer(tokens, at));
    bare.push({ token, at, within: brackets.at(-1), isBinary });
    const afterStar = inCast[at - 1]
      ? tokens[at - 2]?.text === "*"
      : previous?.token.text === "*" && !previous.isBinary;
    if (text === "[") brackets.push("subscript");
    if (text === "(") brackets.push(afterStar ? "address" : undefined);
  }
  return bare;
}

/** The binary operator on one side of the operand at `index`, or "". */
function operatorBeside(bare: readonly Bare[], index: number, side: -1 | 1): string {
  const isSigned = side < 0 && bare[index - 1]?.token.text === "-" && !bare[index - 1]?.isBinary;
  const neighbour = bare[index + (isSigned ? -2 : side)];
  return neighbour?.isBinary ? neighbour.token.text : "";
}

/** The operator that has the constant at `index` as a whole operand, and the side on which that operator stands. */
function operatorOn(bare: readonly Bare[], index: number): { text: string; side: -1 | 1 } {
  const [left, right] = [operatorBeside(bare, index, -1), operatorBeside(bare, index, 1)];
  return right && looseness(right) < looseness(left) ? { text: right, side: 1 } : { text: left, side: -1 };
}

function aliasOf(bare: readonly Bare[], index: number, value: number): number | undefined {
  if (!Number.isInteger(value) || /^[^x']*\./i.test(bare[index]?.token.text ?? "")) return undefined;
  const { text, side } = operatorOn(bare, index);
  if (/^(?:<<|>>)=?$/.test(text)) return side < 0 ? 2 ** value : undefined;
  if (/^&=?$/.test(text)) return Number.isInteger(Math.log2(value + 1)) ? value + 1 : undefined;
  if (!/^[<>]=?$/.test(text)) return undefined;
  // `x < 21` and `x >= 21` both cut between 20 and 21. Swapping the operands or negating the number turns that round.
  const cutsBelow = (text === "<" || text === ">=") === side < 0;
  const isNegative = bare[index - 1]?.token.text === "-";
  return Math.abs(value + (cutsBelow === isNegative ? 1 : -1));
}

/** An operator with a constant operand is no term: compilers rewrite those freely, and the constant speaks for it. */
function operatorValue(bare: readonly Bare[], index: number, text: string): string | undefined {
  const right = bare[index + 1]?.token.text === "-" ? index + 2 : index + 1;
  if (isConstant(bare[index - 1]?.token) && operatorOn(bare, index - 1).side > 0) return undefined;
  if (isConstant(bare[right]?.token) && operatorOn(bare, right).side < 0) return undefined;
  return /^[<>]=?$/.test(text) ? "order" : /^[=!]=$/.test(text) ? "equality" : text.replace(/=$/, "");
}

/** The terms among code tokens, in order. */
export function termsIn(tokens: readonly Token[]): Term[] {
  const bare = withoutCasts(tokens);
  return bare.flatMap(({ token, at, within, isBinary }, index): Term[] => {
    if (token.kind === "string") {
      const found = [...token.text.matchAll(STRING_WORD)].flatMap(([, word]) => word ?? []);
      return found.map((word) => ({ kind: "word", value: word.toLowerCase(), token, at }));
    }
    const number = isLiteral(token) ? magnitudeOf(token) : undefined;
    if (number !== undefined) {
      return [{ kind: within ? "offset" : "number", value: number, alias: aliasOf(bare, index, number), token, at }];
    }
    const value = isBinary && within !== "address" ? operatorValue(bare, index, token.text) : undefined;
    return value ? [{ kind: "operator", value, token, at }] : [];
  });
}

/** The terms of a whole text, with those in its macros, whose `token` is the whole `#define`. */
export function termsOfText(all: readonly Token[]): Term[] {
  const macros = all.filter(({ kind, text }) => kind === "directive" && /^#\s*define\b/.test(text));
  const inMacros = macros.flatMap((token) =>
    termsIn(codeTokens(`{${token.text.slice(1)}}`)).map((term) => ({ ...term, token })),
  );
  return [...termsIn(all.filter(isCode)), ...inMacros];
}

export type TermValue = Pick<Term, "kind" | "value" | "alias">;

/** Whether two terms may be one thing in two spellings. */
export function isSameTerm(a: TermValue, b: TermValue): boolean {
  return a.kind === b.kind && (a.value === b.value || a.alias === b.value || b.alias === a.value);
}

/** Finds the terms of one text that have a value, however they spell it. */
export type TermFinder = (wanted: TermValue) => Term[];

export function termFinder(terms: readonly Term[]): TermFinder {
  const [byValue, byAlias] = [groupBy(terms, ({ value }) => value), groupBy(terms, ({ alias }) => alias)];
  return (wanted) => {
    const { value, alias } = wanted;
    const candidates = [byValue.get(value), byValue.get(alias ?? ""), byAlias.get(Number(value))];
    return unique(candidates.flatMap((some) => some?.filter((term) => isSameTerm(term, wanted)) ?? []));
  };
}
