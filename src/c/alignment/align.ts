import { groupBy, present } from "../../base/collections.js";
import { castMask } from "../casts.js";
import { calleeNames, isCallee } from "../expressions.js";
import { type Token, words } from "../tokens.js";
import { inLoopOrder } from "./loop-order.js";
import { alignSequences, type IndexPair } from "./sequences.js";

/** A rewrite adds and drops brackets freely, so they are not aligned. */
const IGNORED = words("( ) { } ]");

/** Ways to write one thing. A rewrite turns `a + i` into `a[i]`, and swaps one kind of loop for another. */
const SYNONYMS = new Map(Object.entries({ "[": "+", for: "while", NULL: "0", false: "0", true: "1", "'\\0'": "0" }));

/** Names that are known to correspond: the nth name of one text aligns only with the nth of the other. */
export type Anchors = readonly [readonly string[], readonly string[]];

/** A text as alignment compares it. Tokens with equal keys may be paired. */
interface KeyedTokens {
  keys: string[];
  /** The index of the token behind each key. */
  origins: number[];
}

function keyOf(tokens: readonly Token[], at: number, callees: ReadonlySet<string>, anchors: readonly string[]): string {
  const { kind, text } = present(tokens[at]);
  const synonym = SYNONYMS.get(text);
  if (synonym) return synonym;
  if (kind === "number") return String(Number(text.replace(/[uUlL]+$/, "")));
  if (kind === "character" && text.length === 3) return String(text.charCodeAt(1));
  if (kind !== "identifier") return text;
  if (isCallee(tokens, at)) return callees.has(text) ? text : "call";
  const isLabel =
    tokens[at - 1]?.text === "goto" || (tokens[at + 1]?.text === ":" && /^[;{}]$/.test(tokens[at - 1]?.text ?? ""));
  return isLabel ? "label" : `name ${anchors.indexOf(text)}`;
}

/** Gives each token its key. Variables' names are masked, and `x++` and `x += y` are spelled `x = x + ...`. */
function normalise(tokens: readonly Token[], callees: ReadonlySet<string>, anchors: readonly string[]): KeyedTokens {
  const inCast = castMask(tokens);
  const keyed: KeyedTokens = { keys: [], origins: [] };
  const add = (key: string, origin: number): void => {
    keyed.keys.push(key);
    keyed.origins.push(origin);
  };
  for (const at of inLoopOrder(tokens)) {
    const { kind, text } = present(tokens[at]);
    if (inCast[at] || kind === "comment" || kind === "directive" || IGNORED.has(text)) continue;
    const isStep = text === "++" || text === "--";
    const updates = kind === "punctuation" && (isStep || /^(?:[-+*/%&|^]|<<|>>)=$/.test(text));
    if (!updates || tokens[at - 1]?.kind !== "identifier") {
      add(keyOf(tokens, at, callees, anchors), at);
      continue;
    }
    add("=", at);
    add(keyOf(tokens, at - 1, callees, anchors), at - 1);
    for (const key of isStep ? (text === "++" ? ["+", "1"] : ["+", "-", "1"]) : [text.slice(0, -1)]) add(key, at);
  }
  return keyed;
}

/**
 * Pairs each token of the original `a` with the token that stands in its place in the rewrite `b`, ignoring the names
 * of variables. Casts, brackets and comments are in no pair. The `x` of `x++` can be in two, as Ghidra writes it twice.
 */
export function alignTokens(a: readonly Token[], b: readonly Token[], anchors: Anchors = [[], []]): IndexPair[] {
  const calledInA = calleeNames(a);
  const shared = new Set([...calleeNames(b)].filter((name) => calledInA.has(name)));
  const [left, right] = [normalise(a, shared, anchors[0]), normalise(b, shared, anchors[1])];
  return alignSequences(left.keys, right.keys).map(([i, j]) => [present(left.origins[i]), present(right.origins[j])]);
}

/** Counts each distinct pair of names. The most frequent comes first, and of equals the one that was seen first. */
export function countVotes(
  pairs: readonly (readonly [string, string])[],
): { from: string; to: string; votes: number }[] {
  return [...groupBy(pairs, ([from, to]) => `${from} ${to}`).values()]
    .map((group) => ({ from: present(group[0])[0], to: present(group[0])[1], votes: group.length }))
    .sort((a, b) => b.votes - a.votes);
}
