/** Breaks text into lines no wider than `limit`: at spaces, and inside a word only if it is wider than a line. */
export function wrap(text: string, limit: number, widthOf = (line: string): number => line.length): string[] {
  const fits = (line: string): boolean => widthOf(line) <= limit;
  const piecesOf = (word: string): string[] =>
    fits(word) ? [word] : word.split(/(?<=[-/_])/).flatMap((piece) => (fits(piece) ? [piece] : [...piece]));
  const lines: string[] = [];
  for (const word of text.split(" ").filter(Boolean)) {
    for (const [index, piece] of piecesOf(word).entries()) {
      const longer = `${lines.at(-1)}${index === 0 ? " " : ""}${piece}`;
      if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
      else lines.push(piece);
    }
  }
  return lines;
}
