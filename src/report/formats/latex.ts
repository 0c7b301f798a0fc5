import { type ColumnRole, type NamedTable, type Part, printedRows } from "../tables/table.js";
import { type Phrase, plain } from "../text/phrase.js";
import { wrap } from "../text/wrap.js";
import { latexText } from "./latex-text.js";

/** A float cannot cross a page, so a long table becomes several, each of about this many lines at most. */
const FLOAT_LINES = 38;
/** The lines that a part's heading, column heads and rules take up. */
const HEAD_LINES = 5;
/** How many characters fit on one line of each kind of cell. */
const WIDTHS = { head: 9, label: 30, word: 28, prose: 42, number: Number.POSITIVE_INFINITY };

const alignment = (role: ColumnRole): string => (role === "number" ? "r" : "l");

const linesOf = (cell: Phrase, role: ColumnRole): string[] =>
  plain(cell)
    .split("\n")
    .flatMap((line) => wrap(line, WIDTHS[role]));

/** A cell of several lines, aligned with its row at the top (`t`) or the bottom (`b`). */
function stacked(lines: string[], role: ColumnRole, anchor: "t" | "b"): string {
  const body = lines.map(latexText).join("\\\\");
  return lines.length < 2 ? body : `\\begin{tabular}[${anchor}]{@{}${alignment(role)}@{}}${body}\\end{tabular}`;
}

function tabular(part: Part): string {
  const { heading, columns } = part;
  const rows = printedRows(part).map((cells) => columns.map(({ role }, index) => linesOf(cells[index] ?? [], role)));
  const heads = columns.map(({ head, role }, index) => {
    const widths = [...head.split(" "), ...rows.flatMap((cells) => cells[index] ?? [])].map((line) => line.length);
    return stacked(wrap(head, Math.max(WIDTHS.head, ...widths)), role, "b");
  });
  const spaced = rows.some((cells) =>
    cells.some((lines, index) => lines.length > 1 && columns[index]?.role !== "label"),
  );
  const body = rows.map((cells, index) => {
    const space =
      index > 0 && (spaced || (cells[0]?.length && !rows[index - 1]?.[0]?.length)) ? "\\addlinespace\n" : "";
    return `${space}${columns.map(({ role }, column) => stacked(cells[column] ?? [], role, "t")).join(" & ")} \\\\`;
  });
  return [
    ...(heading ? [`\\textit{${latexText(heading)}}\\par\\smallskip`] : []),
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `\\begin{tabular}{@{}${columns.map(({ role }) => alignment(role)).join("")}@{}}`,
    "\\toprule",
    `${heads.join(" & ")} \\\\`,
    "\\midrule",
    ...body,
    "\\bottomrule",
    "\\end{tabular}}\\par\\medskip",
  ].join("\n");
}

/** Deals the rows out to floats that each fit on a page. A part that is split repeats its heads. */
function floatsOf(parts: Part[]): Part[][] {
  const floats: Part[][] = [];
  let room = 0;
  for (const part of parts) {
    let piece: Part | undefined;
    for (const cells of part.rows) {
      const height = Math.max(...part.columns.map(({ role }, index) => linesOf(cells[index] ?? [], role).length)) + 0.2;
      if (room < height + (piece ? 0 : 2 * HEAD_LINES)) {
        floats.push([]);
        room = FLOAT_LINES;
        piece = undefined;
      }
      if (!piece) {
        piece = { ...part, rows: [] };
        floats.at(-1)?.push(piece);
        room -= HEAD_LINES;
      }
      piece.rows.push(cells);
      room -= height;
    }
  }
  return floats;
}

export function tableLatex({ name, title, parts, notes }: NamedTable): string {
  const floats = floatsOf(parts).map((pieces, index, all) =>
    [
      "\\begin{table}[htbp]",
      "\\centering\\footnotesize",
      index === 0
        ? `\\caption{${latexText(title)}.}\\label{memfloor:${name}}\\smallskip`
        : `\\tablename~\\ref{memfloor:${name}}, continued.\\par\\medskip`,
      ...pieces.map(tabular),
      ...(index === all.length - 1 ? [`\\parbox{\\linewidth}{\\scriptsize ${latexText(notes.join(" "))}}`] : []),
      "\\end{table}",
    ].join("\n"),
  );
  return `% Written by memfloor figures. Needs \\usepackage{booktabs,graphicx}.\n${floats.join("\n\n")}\n`;
}
