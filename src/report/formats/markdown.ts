import { type NamedTable, type Part, printedRows } from "../tables/table.js";
import { oneLine, type Phrase, plain } from "../text/phrase.js";

/** Escapes what Markdown would read as emphasis, code, HTML, maths, a link or a cell's end. `[1, 2]` is left alone. */
function escaped(text: string): string {
  return text.replace(/[\\`*_<>|&~$#]|\](?=[([:])|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}

const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;

const cellText = (cell: Phrase): string => escaped(plain(cell)).replaceAll("\n", "<br>");

function grid(part: Part): string[] {
  const lines = [
    row(part.columns.map(({ head }) => escaped(oneLine(head)))),
    row(part.columns.map(({ role }) => (role === "number" ? "--:" : ":--"))),
    ...printedRows(part).map((cells) => row(cells.map(cellText))),
  ];
  return [...(part.heading ? [`### ${escaped(oneLine(part.heading))}`] : []), lines.join("\n")];
}

export function tableMarkdown({ label, title, parts, notes }: NamedTable): string {
  const blocks = [`## ${label}. ${escaped(oneLine(title))}`, ...parts.flatMap(grid), escaped(oneLine(notes.join(" ")))];
  return `${blocks.join("\n\n")}\n`;
}
