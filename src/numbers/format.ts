import type { Entry, NumberMap } from "./entry.js";
import { formatName, formatText, formatValue, UNSEEN } from "./literal.js";

export const NUMBERS_FORMAT = 1;

/** Takes the place of a value in its row when the value follows the table as a code block. */
export const LISTING_MARK = "listing below";

const INTRODUCTIONS = {
  study: [
    "Every number that this study reports, written by `memfloor analyze`. Search this file for a key to find its value.",
    "A heading names the producer. The standing, runs and input digests above a table hold for each of its rows.",
    "`memfloor explain <key>` follows a number back to its calls, and `memfloor verify` computes them all again.",
  ],
  published: ["These are values that a paper prints, under memfloor's keys. memfloor measured none of them."],
};

/** Text of several lines reads best as a code block, provided that the block would show every character of it. */
function isListing(value: Entry["value"]): value is string {
  return typeof value === "string" && value.includes("\n") && value.search(UNSEEN) < 0;
}

function provenanceOf({ standing, runs, inputs }: Entry): string {
  const digests = Object.entries(inputs).map(([name, digest]) => `${formatName(name)} = ${formatName(digest)}`);
  return [
    `- Standing: ${standing}`,
    `- Runs: ${runs.map(formatName).join(", ") || "none"}`,
    `- Inputs: ${digests.join(", ") || "none"}`,
  ].join("\n");
}

function table(entries: Entry[]): string {
  const revised = entries.some((entry) => entry.superseded?.length);
  const rows = entries.map(({ key, value, n, superseded = [] }) => {
    const earlier = superseded.map((old) => `${formatValue(old.value)} because ${formatText(old.reason)}`).join(", ");
    const shown = isListing(value) ? LISTING_MARK : formatValue(value);
    return `|${[formatName(key), shown, n === null ? "" : formatValue(n), ...(revised ? [earlier] : [])].join("|")}|`;
  });
  const head = revised ? ["|Key|Value|n|Superseded|", "|:--|:--|--:|:--|"] : ["|Key|Value|n|", "|:--|:--|--:|"];
  return [...head, ...rows].join("\n");
}

function codeBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

/** The text of NUMBERS.md. Entries keep their order, and neighbours that share their provenance state it once. */
export function formatNumbers({ title, origin, entries }: NumberMap): string {
  const blocks = [
    "# Numbers",
    `- Format: ${NUMBERS_FORMAT}\n- Title: ${formatText(title)}\n- Origin: ${origin}`,
    INTRODUCTIONS[origin].map((line) => `> ${line}`).join("\n"),
  ];
  const keys = new Set<string>();
  let stated: { producer: string; provenance: string } | undefined;
  let rows: Entry[] = [];
  const endTable = (): void => {
    if (rows.length > 0) blocks.push(table(rows));
    rows = [];
  };
  for (const entry of entries) {
    if (keys.has(entry.key)) throw new Error(`Two numbers have the key ${entry.key}.`);
    keys.add(entry.key);
    const provenance = provenanceOf(entry);
    if (entry.producer !== stated?.producer || provenance !== stated.provenance) {
      endTable();
      if (entry.producer !== stated?.producer) blocks.push(`## Producer ${formatName(entry.producer)}`);
      blocks.push(provenance);
      stated = { producer: entry.producer, provenance };
    }
    rows.push(entry);
    if (isListing(entry.value)) {
      endTable();
      blocks.push(codeBlock(entry.value));
    }
  }
  endTable();
  return `${blocks.join("\n\n")}\n`;
}
