import { unique } from "../../base/collections.js";
import { RAW_ARM } from "../../base/vocabulary.js";
import { armOnTier, capitalised, primaryPairingLabel, rawLabel, termLabel } from "../text/labels.js";
import { oneLine } from "../text/phrase.js";
import { markOf } from "../text/standing.js";
import { byArmAndTier, type Lookup, listOf, type NumberRow, textOf } from "../values/lookup.js";
import { type Box, boxLayer, type Figure, type Words, wordsLayer } from "./draw/figure.js";
import { BLUE, CODE, LINE_HEIGHT, MUTED, SMALL, STRONG } from "./draw/style.js";
import { widest, wrapTo } from "./draw/text-width.js";

const MOST_NAMES = 12;
const LONGEST_NAME = 24;
const INSET = 6;
const GAP = 20;
const LEAST_WIDTH = 480;

const FAILURES = new Map([
  ["refused", "(refused)"],
  ["truncated", "(cut off)"],
  ["error", "(error)"],
  ["no-function", "(no function)"],
]);

function shortened(name: string): string {
  const characters = [...oneLine(name)];
  return characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME - 1).join("")}…` : characters.join("");
}

function namesOf(row: NumberRow<"example-names">): string[] {
  const failure = FAILURES.get(textOf(row.outcome));
  return failure ? [failure] : listOf(row.names);
}

/** A block for each refiner and tier: the listed item's names in columns, for the source, Ghidra and each condition. */
function blocksOf(numbers: Lookup): { heading: string; truth: string[]; columns: Map<string, string[]> }[] {
  const refined = numbers.rows("example-names").filter(({ at }) => at.arm !== RAW_ARM);
  const groups = byArmAndTier(refined);
  // A run of one condition has nothing to compare, so it is shown only where no run has more.
  const compared = groups.filter(({ rows }) => rows.length > 1);
  return (compared.length > 0 ? compared : groups).map(({ at, rows }) => {
    const example = numbers.row("example", at);
    const truth = listOf(example.truth);
    const raw = numbers.rows("example-names", { run: at.run, tier: at.tier, arm: RAW_ARM });
    return {
      heading: `${armOnTier(numbers, at)}: ${textOf(example.item)} at ${textOf(example.level)}${markOf(rows.map(({ names }) => names))}`,
      truth,
      columns: new Map([
        ["Source", truth],
        ...raw.map((row) => [rawLabel(numbers), namesOf(row)] as const),
        ...rows.map((row) => [capitalised(termLabel(row.at.condition)), namesOf(row)] as const),
      ]),
    };
  });
}

export function namesFigure(numbers: Lookup): Figure | undefined {
  const blocks = blocksOf(numbers);
  if (blocks.length === 0) return undefined;
  const heads = unique(blocks.flatMap(({ columns }) => [...columns.keys()]));
  const widths = heads.map((head) => {
    const names = blocks.flatMap(({ columns }) => (columns.get(head) ?? []).slice(0, MOST_NAMES).map(shortened));
    return Math.max(widest([head], SMALL), widest(names, CODE)) + GAP;
  });
  const natural = widths.reduce((sum, each) => sum + each, 0);
  const width = Math.max(natural, LEAST_WIDTH);
  const starts = widths.map(
    (_, index) => INSET + (widths.slice(0, index).reduce((sum, each) => sum + each, 0) * width) / natural,
  );

  const bands: Box[] = [];
  const headings: Words[] = [];
  const labels: Words[] = [];
  const names = { exact: [] as Words[], other: [] as Words[] };
  let height = 0;
  for (const { heading, truth, columns } of blocks) {
    const text = wrapTo(oneLine(heading), width - 2 * INSET, STRONG);
    bands.push({ x: 0, x2: width, y: height, y2: height + text.length * LINE_HEIGHT + 7 });
    headings.push({ x: INSET, y: height + 11, text });
    const top = height + text.length * LINE_HEIGHT + 19;
    for (const [head, given] of columns) {
      const x = Math.round(starts[heads.indexOf(head)] ?? 0);
      labels.push({ x, y: top, text: oneLine(head) });
      for (const [index, name] of given.slice(0, MOST_NAMES).entries()) {
        const exact = given !== truth && name === truth[index];
        names[exact ? "exact" : "other"].push({ x, y: top + (index + 1) * LINE_HEIGHT, text: shortened(name) });
      }
    }
    height = top + (Math.min(Math.max(truth.length, 1), MOST_NAMES) + 1) * LINE_HEIGHT;
  }
  const layer = [
    boxLayer(bands),
    wordsLayer(headings, STRONG),
    wordsLayer(labels, { ...SMALL, color: MUTED }),
    wordsLayer(names.other, CODE),
    wordsLayer(names.exact, { ...CODE, fontWeight: "bold", color: BLUE }),
  ];
  return {
    title: "The names given to one function under each condition",
    chart: { width, height, layer },
    width,
    notes: [
      `Names are paired by ${primaryPairingLabel(numbers)}. Bold is an exact match, and a dash is a variable with no partner.`,
      "The items are picked by rule: they illustrate, and the tier means are the evidence.",
      blocks.some(({ truth }) => truth.length > MOST_NAMES) ? `Only the first ${MOST_NAMES} variables are shown.` : "",
    ],
  };
}
