/** Where a twin may be edited, and which places make the best twins. */
import { memoized } from "../../base/memoized.js";
import { closingBracket } from "../../c/brackets.js";
import { endsCast, isCallee } from "../../c/expressions.js";
import { type Term, termFinder, termsIn } from "../../c/terms.js";
import type { Token } from "../../c/tokens.js";
import type { NamedFunction, NamedText } from "../ablation.js";
import { replacementsFor } from "./replacements.js";

/**
 * - `telling`: the original stands nowhere else in the text, so a reply that has it did not get it from its input.
 * - `common`: it stands elsewhere too, or it is a number that most functions have.
 * - `idiom`: it is part of an address, or a counter's start or step. A reader may well mend such an edit.
 */
export const SITE_GRADES = ["telling", "common", "idiom"] as const;

export interface TwinSite {
  token: Token;
  grade: (typeof SITE_GRADES)[number];
  /** Each text that may take the token's place. */
  replacements(): string[];
}

/** A decompiler that misses a function's result prints a body that nothing could observe. */
function hasEffect({ definition: { tokens, bodyAt }, declared }: NamedFunction, synthetic: Set<Token>): boolean {
  const own = new Set([...declared.parameters, ...declared.locals].map(({ name }) => name));
  const showsEffect = (token: Token, at: number): boolean =>
    isCallee(tokens, at) ||
    /^(?:\*|\[|->)$/.test(token.text) ||
    (token.text === "return" && tokens[at + 1]?.text !== ";") ||
    (synthetic.has(token) && !own.has(token.text));
  return tokens.some((token, at) => at > bodyAt && showsEffect(token, at));
}

/** Marks the tokens that no edit may touch, since it would not compile or would change nothing that can be seen. */
function inertTokens({ definition: { tokens, bodyAt }, declared, declarations }: NamedFunction): boolean[] {
  const declaring = new Set(declarations.flatMap((declaration) => declaration.tokens));
  const inert = tokens.map((token, at) => at <= bodyAt || declaring.has(token));
  const text = (at: number): string => tokens[at]?.text ?? "";
  const read = new Set(tokens.filter((_, at) => !inert[at] && text(at + 1) !== "=").map((token) => token.text));
  const unread = new Set(declared.locals.map(({ name }) => name).filter((name) => !read.has(name)));
  const hasCanary = tokens.some((token) => /stack_chk|readfsqword/.test(token.text));
  let [start, checkedUntil] = [bodyAt + 1, -1];
  for (let at = start; at < tokens.length; at++) {
    if (/^(?:sizeof|malloc|calloc|realloc|alloca)$/.test(text(at)) && text(at + 1) === "(") {
      inert.fill(true, at, closingBracket(tokens, at + 1));
    }
    // These numbers are a fortified call's buffer size and flags, or an assertion's line.
    if (/_chk$|^__assert_fail$/.test(text(at))) checkedUntil = closingBracket(tokens, at + 1);
    const isCheckArgument = at < checkedUntil && tokens[at]?.kind === "number" && text(at - 1) === ",";
    const isEndless = text(at - 2) === "while" && text(at + 1) === ")";
    const isPointer = endsCast(tokens, at - 1) && text(at - 2) === "*";
    // A compiler masks a shift count, as in `1 << (n & 0x3f)`, and the processor does so anyway.
    const isShiftMask = text(at - 1) === "&" && /^(?:0x[13]f|31|63)u?$/i.test(text(at));
    inert[at] ||= isEndless || isPointer || isShiftMask || isCheckArgument;
    if (!/^[;{}]$/.test(text(at))) continue;
    const statement = tokens.slice(start, at).map((token) => token.text);
    const isCanary = hasCanary && statement.some((word) => /^(?:0x28|40)[ul]*$|stack_chk/i.test(word));
    const isDeadStore = unread.has(text(start)) && text(start + 1) === "=";
    if (isCanary || isDeadStore) inert.fill(true, start, at);
    // The labels of a `switch` could clash.
    if (text(start) === "case") inert.fill(true, start, start + statement.lastIndexOf(":"));
    start = at + 1;
  }
  return inert;
}

/** Whether the token at each index is in the head of a loop. */
function loopHeads(tokens: readonly Token[]): boolean[] {
  let end = -1;
  return tokens.map(({ text }, at) => {
    if (text === "for" || text === "while") end = closingBracket(tokens, at + 1);
    return at < end;
  });
}

function gradeOf({ kind, value, at }: Term, tokens: readonly Token[], isUnique: boolean): TwinSite["grade"] {
  if (kind === "offset") return "idiom";
  if (typeof value === "string") return isUnique ? "telling" : "common";
  const before = tokens[at - (tokens[at - 1]?.text === "-" ? 2 : 1)]?.text ?? "";
  if (value === 0) return before === "return" ? "common" : "idiom";
  if (value === 1) return before === "return" || /^[<>]=?$/.test(before) ? "common" : "idiom";
  // Shift counts, masks and the multipliers that stand for a division are mostly the compiler's, not the source's.
  const isCompilers = /^(?:<<|>>|&)$/.test(before) || (value >= 2 ** 24 && Number.isInteger(value));
  return isUnique && !isCompilers ? "telling" : "common";
}

function sitesIn(named: NamedFunction): TwinSite[] {
  const { tokens } = named.definition;
  const terms = termsIn(tokens);
  const find = memoized(({ kind, value, alias }) => `${kind} ${value} ${alias}`, termFinder(terms));
  const taken = new Set(terms.flatMap(({ value, alias }) => (alias === undefined ? [value] : [value, alias])));
  const [inert, inLoopHead] = [inertTokens(named), loopHeads(tokens)];
  const { returnType, parameters, locals } = named.declared;
  const pointers = new Set([...parameters, ...locals].flatMap(({ name, type }) => (/[*[]/.test(type) ? name : [])));
  return terms.flatMap((term): TwinSite[] => {
    const { at, token, kind, value } = term;
    const onPointer = [at - 1, at + 1].some((side) => pointers.has(tokens[side]?.text ?? ""));
    const isComparison = value === "order" || value === "equality";
    if (inert[at] || (isComparison ? inLoopHead[at] : kind === "operator" && onPointer)) return [];
    // To a `bool`, every number but zero is the same.
    if (/bool/i.test(returnType) && value === 1) return [];
    const grade = gradeOf(term, tokens, find(term).length === 1);
    return [{ token, grade, replacements: () => replacementsFor(term, taken) }];
  });
}

/** Every place of a text where one changed token changes what the code does, as far as the text alone can tell. */
export function twinSites({ functions, synthetic }: NamedText): TwinSite[] {
  const syntheticTokens = new Set(synthetic.values());
  return functions.filter((each) => hasEffect(each, syntheticTokens)).flatMap(sitesIn);
}
