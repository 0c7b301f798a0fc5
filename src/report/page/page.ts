import { hash } from "node:crypto";
import { packagePath } from "../../base/locations.js";
import { MEBIBYTE, readText } from "../../base/text.js";
import type { Omission } from "../exhibit.js";
import { publishedNumbers } from "../outputs.js";
import type { NamedTable } from "../tables/table.js";
import { publishedLabel } from "../text/labels.js";
import { type Lookup, lookupOf, textOf } from "../values/lookup.js";
import { type Citations, citations, escapeHtml } from "./html.js";
import { counterparts } from "./paper-values.js";
import { type DrawnFigure, figuresSection, grid, omittedSection, tablesSection } from "./sections.js";
import { studyParts } from "./study-parts.js";
import { verdictsSection } from "./verdicts.js";

export interface Contents {
  figures: DrawnFigure[];
  tables: NamedTable[];
  omitted: Omission[];
}

const asset = (name: string): string => readText(packagePath("assets", "report", name), MEBIBYTE);

/** The tables, with the paper's values under ours if the study follows its design. */
function comparedTables(numbers: Lookup, tables: NamedTable[], cites: Citations): string {
  if (textOf(numbers.study["paper-design"]) !== "yes") return tablesSection(tables, cites);
  const paper = lookupOf(publishedNumbers());
  const note = [
    `This study follows the paper's design, so each value that the paper prints stands under ours,`,
    `<span class="paper">marked “paper”</span>. The paper's items, prompts and replies are not this study's.`,
    `Source: ${escapeHtml(paper.map.title)}.`,
  ];
  return `<p>${note.join(" ")}</p>\n${tablesSection(tables, cites, counterparts(numbers, paper))}`;
}

/** The whole report as one page that needs no network. */
export function reportPage(numbers: Lookup, { figures, tables, omitted }: Contents): string {
  const cites = citations();
  const design = numbers.published ? [] : studyParts(numbers);
  const sections = [
    { id: "verdicts", heading: "Verdicts", body: verdictsSection(numbers, cites) },
    { id: "figures", heading: "Figures", body: figuresSection(figures, tables) },
    { id: "tables", heading: "Tables", body: comparedTables(numbers, tables, cites) },
    { id: "left-out", heading: "Left out", body: omittedSection(omitted) },
    { id: "study", heading: "The study", body: design.map((part) => grid(part, part.heading, cites)).join("\n") },
  ].filter(({ body }) => body);

  const script = asset("page.js");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash("sha256", script, "base64")}'`;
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
