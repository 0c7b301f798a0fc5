import type { NumberMap } from "../numbers/entry.js";
import { CONTROL, isControl, scoreLabel, termLabel } from "./text/labels.js";
import { cite, gainInterval, interval, joined, oneLine, plain } from "./text/phrase.js";
import { wrap } from "./text/wrap.js";
import { failedCallsNote, failureRule } from "./values/failed-calls.js";
import { contrastDefinitions, type Floor, floorHeading, floorsOf, starNote, starredVerdict } from "./values/floors.js";
import { type Lookup, lookupOf } from "./values/lookup.js";

const WIDTH = 80;

const paragraph = (text: string): string[] => wrap(oneLine(text), WIDTH);

function line(name: string, estimate: string, p: string, verdict: string): string {
  return `  ${name.padEnd(14)}  ${estimate.padEnd(23)}  ${p.padStart(7)}  ${verdict}`.trimEnd();
}

function floorLines(numbers: Lookup, floor: Floor): string[] {
  const { at, intact, contrasts } = floor;
  const heading = joined(", ", floorHeading(numbers, floor), failedCallsNote(numbers, at));
  const gain = plain(gainInterval(intact));
  return [
    ...paragraph(plain(heading)),
    ...(gain ? [line("intact gain", gain, "", "")] : []),
    ...contrasts.map((row) =>
      line(
        oneLine(termLabel(row.at.contrast)),
        plain(interval(row.estimate, row)),
        plain(cite(row.p)),
        starredVerdict(numbers, row),
      ),
    ),
  ];
}

/** The floor as plain text, at most 80 columns wide. */
export function floorSummary(map: NumberMap): string {
  const numbers = lookupOf(map);
  const floors = floorsOf(numbers);
  if (floors.length === 0) return "No floor yet: it needs a finished run of two conditions or more.";
  const notes = [
    contrastDefinitions(numbers),
    "p is unadjusted. Verdicts use Holm's adjustment and the equivalence margin.",
    failureRule(numbers),
    starNote(numbers),
    floors.some(({ at }) => isControl(numbers, at.refiner)) ? `A ${CONTROL} tests the method. It is not a model.` : "",
  ];
  return [
    paragraph(`The floor: naming gain lost to each ablation (${scoreLabel(numbers)})`),
    [line("", "estimate [95% CI]", "p", "verdict")],
    ...floors.map((floor) => floorLines(numbers, floor)),
    notes.flatMap(paragraph),
  ]
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
