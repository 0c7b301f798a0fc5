import { isSameTerm, type Term, type TermValue, termsOfText } from "../../c/terms.js";
import { type Token, tokenize } from "../../c/tokens.js";
import { assemblyTerms, isAssembly } from "./assembly.js";

/** The one change between a text and its twin. It is found from the two texts, so a run need not store it. */
export interface TwinEdit {
  /** The token of the intact text, and the twin's token in its place. */
  from: Token;
  to: Token;
  original: TermValue;
  changed: TermValue;
  /** All the terms of the twin. */
  terms: Term[];
}

/** Undefined unless the two texts differ in exactly one token, and that changes the value of a term. */
export function twinEdit(intact: readonly Token[], twin: string): TwinEdit | undefined {
  const tokens = tokenize(twin);
  const differs = ({ text }: Token, index: number): boolean => text !== tokens[index]?.text;
  const at = intact.findIndex(differs);
  const [from, to] = [intact[at], tokens[at]];
  if (!from || !to || intact.findLastIndex(differs) !== at || tokens.length !== intact.length) return undefined;
  const termsOf = isAssembly(intact) ? assemblyTerms : termsOfText;
  const terms = termsOf(tokens);
  const before = termsOf(intact).filter(({ token }) => token === from);
  const after = terms.filter(({ token }) => token === to);
  // A string has a term for each of its words.
  const index = before.findIndex((term, place) => !isSameTerm(term, after[place] ?? term));
  const [original, changed] = [before[index], after[index]];
  return original && changed && { from, to, original, changed, terms };
}
