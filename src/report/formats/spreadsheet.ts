import { unique } from "../../base/collections.js";
import type { Value } from "../../numbers/entry.js";
import { formatCsv } from "../csv.js";
import { type Part, standingsOf, type Table } from "../tables/table.js";
import { type Phrase, plain, quantitiesOf } from "../text/phrase.js";

/** A row's values by heading. A cell of several quantities, such as an interval, is spread over as many columns. */
function records({ heading, columns, rows }: Part): Map<string, Value>[] {
  const spread = columns.map((_, index) => rows.some((cells) => quantitiesOf(cells[index] ?? []).length > 1));
  const fields = (cell: Phrase, index: number): [string, Value][] => {
    const { head, role } = columns[index] ?? { head: "" };
    const quantities = quantitiesOf(cell);
    if (cell.length === 0) return [];
    if (role === "prose" || quantities.length === 0) return [[head, plain(cell)]];
    return quantities.map(({ name, value }) => [spread[index] ? `${head}: ${name}` : head, value]);
  };
  return rows.map((cells) => {
    const own = cells.flatMap(fields);
    return new Map([
      ...(heading ? [["Part", heading] as const] : []),
      ...own,
      ["Standing", standingsOf(cells).join(", ")],
    ]);
  });
}

/** All the parts of a table under one row of heads, with values unrounded. */
export function tableCsv({ parts }: Table): string {
  const rows = parts.flatMap(records);
  const rank = (head: string): number => Number(head === "Standing") - Number(head === "Part");
  const heads = unique(rows.flatMap((row) => [...row.keys()])).sort((a, b) => rank(a) - rank(b));
  return formatCsv([heads, ...rows.map((row) => heads.map((head) => row.get(head) ?? null))]);
}
