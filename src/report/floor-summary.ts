import type { NumberMap } from "../numbers/entry.js";
import { armLabel, CONTROL, isControl, pairingLabel, scoreLabel, termLabel, tierLabel } from "./text/labels.js";
import { type Cell, cite, interval, joined, oneLine, plain, size, worded } from "./text/phrase.js";
import { wrap } from "./text/wrap.js";
import { failedCalls, failureRule } from "./values/failed-calls.js";
import { dissent, type Floor, floorDefinitions, floorsOf } from "./values/floors.js";
import { type Lookup, listOf, lookupOf } from "./values/lookup.js";

const WIDTH = 80;

const paragraph = (text: string): string[] => wrap(oneLine(text), WIDTH);

function line(name: string, estimate: string, p: string, verdict: string): string {
  return `  ${name.padEnd(14)}  ${estimate.padEnd(23)}  ${p.padStart(7)}  ${verdict}`.trimEnd();
}

function block(numbers: Lookup, { at, intact, contrasts }: Floor): string[] {
  const heading: Cell = joined(
    ", ",
    [`${armLabel(numbers, at)} on ${tierLabel(numbers, at.tier)}`],
    worded("n = ", size(contrasts[0]?.estimate)),
    worded("", failedCalls(numbers, at), " calls failed"),
  );
  const gain = plain(interval(intact.gain, intact["gain-low"], intact["gain-high"]));
  return [
    ...paragraph(plain(heading)),
    ...(gain ? [line("intact gain", gain, "", "")] : []),
    ...contrasts.map((row) =>
      line(
        oneLine(termLabel(row.at.contrast)),
        plain(interval(row.estimate, row.low, row.high)),
        plain(cite(row.p)),
        plain(cite(row.verdict)) + (dissent(numbers, row) ? " *" : ""),
      ),
    ),
  ];
}

/** The floor as plain text, at most 80 columns wide. */
export function floorSummary(map: NumberMap): string {
  const numbers = lookupOf(map);
  const floors = floorsOf(numbers);
  if (floors.length === 0) return "No floor yet: it needs a finished run of two conditions or more.";
  const differs = floors.some(({ contrasts }) => contrasts.some((row) => dissent(numbers, row)));
  const notes = [
    floorDefinitions(numbers),
    "p is unadjusted. Verdicts use Holm's adjustment and the equivalence margin.",
    failureRule(numbers),
    differs ? `* Pairing by ${pairingLabel(listOf(numbers.study.pairings)[1] ?? "")} gives another verdict.` : "",
    floors.some(({ at }) => isControl(numbers, at.refiner)) ? `A ${CONTROL} tests the method. It is not a model.` : "",
  ];
  return [
    paragraph(`The floor: naming gain lost to each ablation (${scoreLabel(numbers)})`),
    [line("", "estimate [95% CI]", "p", "verdict")],
    ...floors.map((floor) => block(numbers, floor)),
    notes.flatMap(paragraph),
  ]
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
