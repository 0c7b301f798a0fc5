/** At most `most` of the lines, then an indented one that counts the rest. */
export function firstFew(lines: readonly string[], most: number, advice = ""): string[] {
  const rest = lines.length - most;
  return [...lines.slice(0, most), ...(rest > 0 ? [`  and ${rest} more${advice}`] : [])];
}
