import { byCause, type ExhibitName, type Omission } from "../exhibit.js";
import { sizeOf } from "../figures/draw/svg-size.js";
import { type NamedTable, type Part, printedRows } from "../tables/table.js";
import { plain } from "../text/phrase.js";
import { type Citations, escapeHtml } from "./html.js";
import type { Counterpart } from "./paper-values.js";

/** A figure's smallest text has 11 pixels, and so keeps 10. */
const LEAST_SCALE = 0.92;
/** A longer table is folded. */
const MOST_OPEN_ROWS = 30;

type Titled = ExhibitName & { title: string };

export interface DrawnFigure extends Titled {
  svg: string;
  /** Its layout for a phone, if it has one. */
  narrowSvg?: string;
  /** The name of the table that holds its values. */
  table?: string;
}

const link = ({ name, label }: ExhibitName): string => `<a href="#${name}">${label}</a>`;

/** Exhibits one after another, under links to them all. */
function exhibits<T extends Titled>(all: T[], body: (exhibit: T) => string): string {
  const sections = all.map((exhibit) => {
    const heading = `<h3><span>${exhibit.label}.</span> ${escapeHtml(exhibit.title)}</h3>`;
    return `<section id="${exhibit.name}">${heading}\n${body(exhibit)}</section>`;
  });
  return all.length === 0 ? "" : [`<p class="index">${all.map(link).join(" ")}</p>`, ...sections].join("\n");
}

const labelsOf = ({ columns, rows }: Part, line: number): string =>
  columns.flatMap(({ role }, index) => (role === "label" && plain(rows[line]?.[index] ?? [])) || []).join(", ");

const fileLinks = (folder: string, name: string, endings: string[]): string =>
  endings
    .map(
      (ending) =>
        `<a href="${folder}/${name}.${ending}" download>${ending === "tex" ? "LaTeX" : ending === "md" ? "Markdown" : ending.toUpperCase()}</a>`,
    )
    .join(" ");

/** One part of a table, in a box that scrolls sideways on a narrow screen. The keyboard can scroll it too. */
export function grid(part: Part, name: string, cites: Citations, counterpart?: Counterpart): string {
  const labelHeads = escapeHtml(part.columns.flatMap(({ head, role }) => (role === "label" ? head : [])).join(", "));
  const heads = part.columns.map(({ head, role }, index) => {
    const all = role === "label" && index === 0 ? ` data-labels="${labelHeads}"` : "";
    return `<th scope="col" class="${role}"${all}><span>${escapeHtml(head)}</span></th>`;
  });
  const rows = printedRows(part).map((cells, line) => {
    const row = part.columns.map(({ role }, index) => {
      const cell = part.rows[line]?.[index] ?? [];
      const html = cites.html(cell, role === "prose");
      // A repeated label is hidden from view, but a screen reader still reads it. A phone shows all labels in the first.
      if (role === "label") {
        const all = index === 0 ? ` data-labels="${escapeHtml(labelsOf(part, line))}"` : "";
        return `<th scope="row" class="label"${all}><span${cells[index]?.length ? "" : ' class="again"'}>${html}</span></th>`;
      }
      const paper = cites.html(counterpart?.(cell) ?? []);
      return `<td class="${role}">${html}${paper && `<span class="paper">${paper}</span>`}</td>`;
    });
    return `<tr${cells[0]?.length ? ' class="first"' : ""}>${row.join("")}</tr>`;
  });
  return [
    part.heading && `<h4>${escapeHtml(part.heading)}</h4>`,
    `<div class="scroll" role="group" tabindex="0" aria-label="${escapeHtml(part.heading || name)}">`,
    `<table><thead><tr>${heads.join("")}</tr></thead><tbody>\n${rows.join("\n")}</tbody></table></div>`,
  ].join("");
}

/** A figure never shrinks so far that its text cannot be read. One with no layout for a phone scrolls there. */
export function figureHtml(
  { name, title, svg, narrowSvg, table: tableName }: DrawnFigure,
  tables: NamedTable[],
): string {
  const picture = (drawn: string, style: string): string => {
    const least = Math.round(sizeOf(drawn).width * LEAST_SCALE);
    const labelled = drawn.replace(
      "<svg ",
      () => `<svg role="img" aria-label="${escapeHtml(title)}" style="min-width:${least}px" `,
    );
    return `<div class="scroll ${style}" tabindex="0">${labelled}</div>`;
  };
  const table = tables.find((each) => each.name === tableName);
  return [
    narrowSvg ? picture(svg, "wide") + picture(narrowSvg, "narrow") : picture(svg, "only"),
    `<p class="files">${fileLinks("figures", name, ["pdf", "svg", "png"])}${table ? ` <span>Its values: ${link(table)}</span>` : ""}</p>`,
  ].join("");
}

export function figuresSection(figures: DrawnFigure[], tables: NamedTable[]): string {
  return exhibits(figures, (figure) => figureHtml(figure, tables));
}

export function tablesSection(tables: NamedTable[], cites: Citations, counterpart?: Counterpart): string {
  return exhibits(tables, ({ name, label, parts, notes }) => {
    const grids = parts.map((part) => grid(part, label, cites, counterpart));
    const body = `${grids.join("\n")}<p class="notes">${escapeHtml(notes.join(" "))}</p>`;
    const rows = parts.reduce((sum, part) => sum + part.rows.length, 0);
    const files = `<p class="files">${fileLinks("tables", name, ["csv", "tex", "md"])} <button data-copy>Copy</button></p>`;
    return (
      files + (rows > MOST_OPEN_ROWS ? `<details><summary>Show its ${rows} rows</summary>${body}</details>` : body)
    );
  });
}

export function omittedSection(omitted: Omission[]): string {
  const items = byCause(omitted).map(
    ({ name, reason, command }) => `<dt>${name}</dt><dd>${escapeHtml(reason)} <code>${escapeHtml(command)}</code></dd>`,
  );
  return items.length === 0 ? "" : `<dl class="omitted">${items.join("\n")}</dl>`;
}
