import { createHash } from "node:crypto";
import { packagePath } from "../../base/locations.js";
import { MEBIBYTE, readText } from "../../base/text.js";
import type { Omission } from "../exhibit.js";
import { publishedLabel } from "../labels.js";
import { type Lookup, textOf } from "../lookup.js";
import { studyTable } from "../tables/study.js";
import { type NamedTable, type Part, printedRows } from "../tables/table.js";
import { type Citations, citations, escapeHtml } from "./html.js";
import { type Counterpart, counterparts } from "./paper.js";
import { verdictsSection } from "./verdicts.js";

export interface DrawnFigure {
  name: string;
  label: string;
  title: string;
  svg: string;
}

export interface Contents {
  figures: DrawnFigure[];
  tables: NamedTable[];
  omitted: Omission[];
}

const asset = (name: string): string => readText(packagePath("assets", "report", name), MEBIBYTE);

/** A box that scrolls sideways on a narrow screen, also from the keyboard. */
const scroller = (name: string, html: string): string =>
  `<div class="scroll" role="group" tabindex="0" aria-label="${escapeHtml(name)}">${html}</div>`;

function grid(name: string, part: Part, cites: Citations, counterpart: Counterpart): string {
  const heads = part.columns.map(({ head, role }) => `<th scope="col" class="${role}">${escapeHtml(head)}</th>`);
  const rows = printedRows(part).map((cells) => {
    const row = part.columns.map(({ role }, index) => {
      const cell = cells[index] ?? [];
      if (role === "label") return `<th scope="row">${cites.html(cell)}</th>`;
      const paper = cites.html(counterpart(cell));
      return `<td class="${role}">${cites.html(cell, role !== "prose")}${paper && `<span class="paper">${paper}</span>`}</td>`;
    });
    return `<tr${cells[0]?.length ? ' class="first"' : ""}>${row.join("")}</tr>`;
  });
  const table = `<table><thead><tr>${heads.join("")}</tr></thead><tbody>\n${rows.join("\n")}</tbody></table>`;
  return (part.heading && `<h4>${escapeHtml(part.heading)}</h4>`) + scroller(part.heading || name, table);
}

function exhibit({ name, label, title }: Omit<DrawnFigure, "svg">, body: string): string {
  return `<section id="${name}"><h3><span>${label}.</span> ${escapeHtml(title)}</h3>\n${body}</section>`;
}

/** The whole report as one page that needs no network. `paper` is the map of the paper's printed values. */
export function reportPage(numbers: Lookup, paper: Lookup, { figures, tables, omitted }: Contents): string {
  const cites = citations();
  const comparable = !numbers.published && textOf(numbers.study["paper-design"]) === "yes";
  const counterpart: Counterpart = comparable ? counterparts(numbers, paper) : () => [];
  const grids = (name: string, parts: Part[]): string =>
    parts.map((part) => grid(name, part, cites, counterpart)).join("\n");
  const index = (all: { name: string; label: string }[]): string =>
    `<p class="index">${all.map(({ name, label }) => `<a href="#${name}">${label}</a>`).join(" ")}</p>`;
  const beside = comparable
    ? `<p>This study follows the paper's design, so a value that the paper prints stands under ours, <span class="paper">marked “paper”</span>. Its items, prompts and replies were its own. Source: ${escapeHtml(paper.map.title)}.</p>`
    : "";

  const sections = Object.entries({
    Verdicts: verdictsSection(numbers, cites),
    Figures:
      figures.length > 0 &&
      [
        index(figures),
        ...figures.map(({ svg, ...figure }) =>
          exhibit(
            figure,
            scroller(
              figure.label,
              svg.replace("<svg ", () => `<svg role="img" aria-label="${escapeHtml(figure.title)}" `),
            ),
          ),
        ),
      ].join("\n"),
    Tables:
      tables.length > 0 &&
      [
        index(tables),
        beside,
        ...tables.map((table) =>
          exhibit(table, `${grids(table.label, table.parts)}<p class="notes">${escapeHtml(table.notes.join(" "))}</p>`),
        ),
      ].join("\n"),
    "Left out":
      omitted.length > 0 &&
      `<dl class="omitted">${omitted
        .map(
          ({ name, reason, command }) =>
            `<dt>${name}</dt><dd>${escapeHtml(reason)} <code>${escapeHtml(command)}</code></dd>`,
        )
        .join(
          "\n",
        )}</dl><p class="notes">Afterwards run <code>memfloor analyze</code> and <code>memfloor figures</code>.</p>`,
    "The study": !numbers.published && grids("The study", studyTable(numbers)),
  }).flatMap(([heading, body]) => (body ? [{ heading, body, id: heading.toLowerCase().replace(" ", "-") }] : []));

  const script = asset("page.js");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  const title = escapeHtml(numbers.map.title);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="generator" content="memfloor, report format 1">
<title>${title}</title>
<style>${asset("page.css")}</style>
</head>
<body>
<header>
<h1>${title}</h1>
${numbers.published ? `<p class="warning">${escapeHtml(publishedLabel(numbers))}</p>` : ""}
<p class="notes">Select any underlined value to see where it comes from.</p>
<nav aria-label="Contents">${sections.map(({ id, heading }) => `<a href="#${id}">${heading}</a>`).join(" ")}</nav>
</header>
<main>
${sections.map(({ id, heading, body }) => `<section id="${id}"><h2>${heading}</h2>\n${body}</section>`).join("\n")}
</main>
<dialog aria-labelledby="provenance"><form method="dialog"><h2 id="provenance">Provenance</h2><button>Close</button></form><div></div></dialog>
<script type="application/json" id="cited">${cites.json()}</script>
<script>${script}</script>
</body>
</html>
`;
}
