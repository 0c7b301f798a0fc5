import type { Entry } from "../../numbers/entry.js";
import { splitKey } from "../../numbers/keys.js";
import { type Cell, visible } from "../cell.js";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export const escapeHtml = (text: string): string =>
  visible(text).replace(/[&<>"]/g, (found) => ENTITIES[found] ?? found);

/** Writes cells, and remembers every entry that they cite. */
export interface Citations {
  /** Each number becomes a button that opens its provenance, and so does a text where `texts` is set. */
  html(cell: Cell, texts?: boolean): string;
  /** What the page's script needs, as JSON that is safe inside a script element. */
  json(): string;
}

function indexer<T>(): { indexOf(value: T): number; values(): T[] } {
  const indices = new Map<T, number>();
  return {
    indexOf(value) {
      if (!indices.has(value)) indices.set(value, indices.size);
      return indices.get(value) ?? 0;
    },
    values: () => [...indices.keys()],
  };
}

export function citations(): Citations {
  const cited = indexer<Entry>();
  return {
    html: (cell, texts = true) =>
      cell
        .map((piece) => {
          if (typeof piece === "string") return escapeHtml(piece).replaceAll("\n", "<br>");
          if (piece.shown === "" || (!texts && typeof piece.value === "string")) return escapeHtml(piece.shown);
          return `<button data-cites="${piece.entries.map(cited.indexOf).join()}">${escapeHtml(piece.shown)}</button>`;
        })
        .join(""),
    json() {
      const shared = indexer<string>();
      const entries = cited.values().map(({ key, value, n, standing, producer, runs, inputs, superseded = [] }) => {
        const digests = Object.entries(inputs).map(([name, digest]) => `${name} ${digest}`);
        const common = [
          splitKey(key)?.about.meaning.replaceAll("`", "") ?? "",
          standing,
          producer,
          runs.join(", "),
          digests.join("\n"),
        ];
        const earlier = superseded.map((old) => `${old.value}: ${old.reason}`).join("\n");
        return [key, String(value), String(n ?? ""), earlier, ...common.map(shared.indexOf)];
      });
      return JSON.stringify({ entries, shared: shared.values() }).replaceAll("<", "\\u003c");
    },
  };
}
