import { memoized } from "../base/memoized.js";
import type { Similarity } from "./similarity.js";

/** The lower-case words and numbers of an identifier: `parseHTTP_line2` has parse, http, line and 2. */
export function subtokens(name: string): Set<string> {
  const words = name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|\p{L}+/gu) ?? [name];
  return new Set(words.map((word) => word.toLowerCase()));
}

export function subtokenF1(): Similarity {
  const wordsOf = memoized((name) => name, subtokens);
  return (name, truth) => {
    const given = wordsOf(name);
    const wanted = wordsOf(truth);
    let shared = 0;
    for (const word of given) if (wanted.has(word)) shared++;
    return (2 * shared) / (given.size + wanted.size);
  };
}
