/** Breaks text into lines no wider than `limit`: at spaces, and inside a word only if it is wider than a line. */
export function wrap(text: string, limit: number, widthOf = (line: string): number => line.length): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(" ").filter(Boolean)) {
    if (line && widthOf(`${line} ${word}`) <= limit) {
      line += ` ${word}`;
      continue;
    }
    if (line) lines.push(line);
    line = "";
    for (const character of word) {
      if (line && widthOf(line + character) > limit) {
        lines.push(line);
        line = "";
      }
      line += character;
    }
  }
  return line ? [...lines, line] : lines;
}
