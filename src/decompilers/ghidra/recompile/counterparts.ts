import { present } from "../../../base/collections.js";
import { alignTokens, countVotes } from "../../../c/alignment/align.js";
import { codeTokens, isFreeName, type Span, type Token } from "../../../c/tokens.js";

/** What in a candidate corresponds to each token and name of Ghidra's text. */
export interface Counterparts {
  ghidra: Token[];
  /** Whether the candidate is Ghidra's text but for names and comments. */
  isRenaming: boolean;
  /** The index of the candidate's token that stands for Ghidra's token at this index. */
  placeOf(index: number): number | undefined;
  /** The name that most often stands where Ghidra has this one. */
  nameOf(name: string): string | undefined;
}

/** `tokens` are those of the whole candidate, and `span` is its function. */
export function counterpartsOf(text: string, tokens: readonly Token[], span: Span): Counterparts {
  const ghidra = codeTokens(text);
  const first = tokens.findIndex(({ start }) => start >= span.start);
  const own = tokens.filter(({ start }) => start >= span.start && start < span.end);
  const sameShape = (token: Token, at: number): boolean =>
    token.text === own[at]?.text || (token.kind === "identifier" && own[at]?.kind === "identifier");
  const isRenaming = ghidra.length === own.length && ghidra.every(sameShape);
  const pairs = isRenaming ? ghidra.map((_, at): [number, number] => [at, at]) : alignTokens(ghidra, own);
  const places = new Map(pairs.map(([from, to]) => [from, first + to]));
  const named = [...places].filter(([from, to]) => isFreeName(ghidra, from) && isFreeName(tokens, to));
  const votes = countVotes(named.map(([from, to]) => [present(ghidra[from]).text, present(tokens[to]).text]));
  // Reversed, so that the pair with the most votes is the one that stays in the map.
  const names = new Map(votes.reverse().map(({ from, to }) => [from, to]));
  return { ghidra, isRenaming, placeOf: (index) => places.get(index), nameOf: (name) => names.get(name) };
}
