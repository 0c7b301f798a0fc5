/** Rows as aligned columns. The last cell of a row may run over several lines. */
export function columns(rows: readonly string[][]): string {
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_, index) => Math.max(...rows.map((row) => row[index]?.length ?? 0)) + 2);
  const indent = `\n${" ".repeat(widths.reduce((sum, width) => sum + width, 0))}`;
  return rows
    .map((row) =>
      row
        .map((cell, index) => cell.padEnd(widths[index] ?? 0).replaceAll("\n", indent))
        .join("")
        .trimEnd(),
    )
    .join("\n");
}

export function checkTable(checks: readonly { name: string; status: string; detail: string }[]): string {
  return columns(checks.map(({ name, status, detail }) => [status, name, detail]));
}
