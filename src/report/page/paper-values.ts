import { RAW_ARM } from "../../base/vocabulary.js";
import type { Entry } from "../../numbers/entry.js";
import { type FamilyName, splitKey } from "../../numbers/keys.js";
import { isControl } from "../text/labels.js";
import { cite, type Phrase, quantitiesOf, size } from "../text/phrase.js";
import { type Lookup, type NumberRow, textOf } from "../values/lookup.js";

/** The families whose values can be compared between the paper and a study that follows its design. */
const COMPARABLE: FamilyName[] = [
  "difficulty",
  "matching",
  "naming",
  "scale",
  "contrast",
  "power",
  "projection",
  "tier-gain",
  "tier-test",
  "tier-step",
  "correctness",
  "discordance",
  "calibration",
  "retest",
];

/** Rewrites a cell's first line with the paper's values, as `paper: 0.42`. Empty where the paper prints none. */
export type Counterpart = (cell: Phrase) => Phrase;

export function counterparts(numbers: Lookup, paper: Lookup): Counterpart {
  const entries = new Map(paper.map.entries.map((entry) => [entry.key, entry]));
  const refiners = paper.rows("refiner");

  /** The paper's refiner to compare with: the same model if the paper has it, else the paper's first. */
  const refinerFor = (refiner: string): NumberRow<"refiner"> | undefined => {
    const label = textOf(numbers.row("refiner", { refiner }).label);
    return refiners.find((each) => label.includes(textOf(each.label))) ?? refiners[0];
  };

  const paperEntry = (own: Entry | undefined): { entry: Entry; whose: string } | undefined => {
    const split = splitKey(own?.key ?? "");
    if (!split || !COMPARABLE.includes(split.family)) return undefined;
    // The paper has no controls, and a model's value would be no yardstick for one.
    if (
      Object.entries(split.place).some(([dimension, name]) => /arm|refiner/.test(dimension) && isControl(numbers, name))
    )
      return undefined;
    let whose = "paper";
    const place = Object.entries(split.place).map(([dimension, value]) => {
      if (dimension === "run") {
        const kind = textOf(numbers.row("run", { run: value }).kind);
        return paper.rows("run").find((run) => textOf(run.kind) === kind)?.at.run;
      }
      // The paper does not say which tier its rater saw.
      if (dimension === "tier" && split.family === "calibration") return paper.rows("calibration")[0]?.at.tier;
      if (value === RAW_ARM || (dimension !== "arm" && dimension !== "refiner")) return value;
      const theirs = refinerFor(value);
      whose = `paper, ${theirs?.at.refiner}`;
      return theirs?.at.refiner;
    });
    const entry = entries.get([split.family, ...place, split.statistic].join("/"));
    return typeof entry?.value === "number" ? { entry, whose } : undefined;
  };

  return (cell) => {
    const line = cell.includes("\n") ? cell.slice(0, cell.indexOf("\n")) : cell;
    const [lead] = quantitiesOf(line);
    const first = lead?.style && paperEntry(lead.entries[0]);
    if (!first) return [];
    const pieces = line.map((piece): Phrase => {
      if (typeof piece === "string") return /^[†‡]$/.test(piece) ? [""] : [piece];
      const entry = paperEntry(piece.entries[0])?.entry;
      return piece.style ? cite(entry, piece.style) : size(entry);
    });
    const whole = pieces.every((piece) => piece.length > 0);
    return [`${first.whose}: `, ...(whole ? pieces.flat() : cite(first.entry, lead.style))];
  };
}
