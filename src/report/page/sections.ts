import { byCause, type ExhibitName, type Omission } from "../exhibit.js";
import { type NamedTable, type Part, printedRows } from "../tables/table.js";
import { type Citations, escapeHtml } from "./html.js";
import type { Counterpart } from "./paper-values.js";

type Titled = ExhibitName & { title: string };

export interface DrawnFigure extends Titled {
  svg: string;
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

/** One part of a table, in a box that scrolls sideways on a narrow screen. The keyboard can scroll it too. */
export function grid(part: Part, name: string, cites: Citations, counterpart?: Counterpart): string {
  const heads = part.columns.map(({ head, role }) => `<th scope="col" class="${role}">${escapeHtml(head)}</th>`);
  const rows = printedRows(part).map((cells, line) => {
    const row = part.columns.map(({ role }, index) => {
      const cell = part.rows[line]?.[index] ?? [];
      const html = cites.html(cell, role === "prose");
      // A repeated label is hidden from view, but a screen reader still reads it.
      if (role === "label")
        return `<th scope="row">${cells[index]?.length ? html : `<span class="again">${html}</span>`}</th>`;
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

export function figuresSection(figures: DrawnFigure[], tables: NamedTable[]): string {
  return exhibits(figures, ({ svg, title, table: tableName }) => {
    const table = tables.find(({ name }) => name === tableName);
    const picture = svg.replace("<svg ", () => `<svg role="img" aria-label="${escapeHtml(title)}" `);
    return table ? `${picture}<p class="notes">Its values and their provenance: ${link(table)}.</p>` : picture;
  });
}

export function tablesSection(tables: NamedTable[], cites: Citations, counterpart?: Counterpart): string {
  return exhibits(tables, ({ label, parts, notes }) => {
    const grids = parts.map((part) => grid(part, label, cites, counterpart));
    return `${grids.join("\n")}<p class="notes">${escapeHtml(notes.join(" "))}</p>`;
  });
}

export function omittedSection(omitted: Omission[]): string {
  const items = byCause(omitted).map(
    ({ name, reason, command }) => `<dt>${name}</dt><dd>${escapeHtml(reason)} <code>${escapeHtml(command)}</code></dd>`,
  );
  return items.length === 0 ? "" : `<dl class="omitted">${items.join("\n")}</dl>`;
}
