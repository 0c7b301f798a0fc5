/** The first `most` lines. If there are more, a last line such as "  and 3 more" follows, with `advice` after it. */
export function firstFew(lines: readonly string[], most: number, advice = ""): string[] {
  const rest = lines.length - most;
  return [...lines.slice(0, most), ...(rest > 0 ? [`  and ${rest} more${advice}`] : [])];
}
