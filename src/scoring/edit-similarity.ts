import { distance } from "fastest-levenshtein";

// Python's `splitlines` and `strip`, which differ from JavaScript's in a few control characters.
// biome-ignore lint/suspicious/noControlCharactersInRegex: Python breaks lines at these
const LINE_BREAK = /[\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/;
const isBlank = (character: string): boolean =>
  character === " " || character === "\x1f" || (character !== "\ufeff" && character.trim() === "");

function stripped(line: string): string {
  let [start, end] = [0, line.length];
  while (start < end && isBlank(line.charAt(start))) start++;
  while (start < end && isBlank(line.charAt(end - 1))) end--;
  return line.slice(start, end);
}

const withoutLayout = (text: string): string => text.split(LINE_BREAK).map(stripped).filter(Boolean).join("\n");

/** The texts with one UTF-16 unit for each character, so that an emoji counts once. Equal characters stay equal. */
function oneUnitEach(texts: string[]): string[] {
  if (!texts.some((text) => /[\ud800-\udfff]/.test(text))) return texts;
  const units = new Map(
    [...new Set(texts.flatMap((text) => [...text]))].map((each, at) => [each, String.fromCharCode(at)]),
  );
  return texts.map((text) => [...text].map((each) => units.get(each)).join(""));
}

/**
 * decompile-bench's edit similarity: 1 less the Levenshtein distance as a share of the longer text, after each line is
 * stripped and empty lines are dropped.
 *
 * @example editSimilarity("int a;", "  int b;\n\n") // 5 / 6
 */
export function editSimilarity(source: string, output: string): number {
  const [a = "", b = ""] = oneUnitEach([source, output].map(withoutLayout));
  return a === b ? 1 : 1 - distance(a, b) / Math.max(a.length, b.length);
}
